#include "hosts/start/device_choices.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "control/output_payloads.hpp"
#include "formats/json_rewrite.hpp"
#include "hosts/start/new_shows.hpp"
#include "platform/user_folders.hpp"

namespace limn::hosts {
namespace {

/// A name goes on a command line, which has no room for a long one or a NUL.
std::string read_device_name(const json::Node& name, std::optional<std::string_view> fallback = {}) {
    constexpr std::size_t max_bytes = 512;
    std::string text = name.string(fallback);
    if (text.size() > max_bytes || text.contains('\0')) name.expected("a device's name");
    return text;
}

DisplayName read_display_name(const json::Node& display) {
    constexpr int max_namesakes = 64;
    display.expect_object({"name", "connector", "rank", "namesakes"});
    DisplayName name{.name = read_device_name(display["name"]),
                     .connector = read_device_name(display["connector"], "")};
    if (display["name"].is_string() && name.name.empty()) display["name"].expected("a display's name");
    if (display["rank"].is_set()) name.rank = display["rank"].integer_in(0, max_namesakes);
    if (display["namesakes"].is_set()) name.namesakes = display["namesakes"].integer_in(1, max_namesakes);
    return name;
}

Path good_choices_file() {
    return user_state_folder() / "devices.good.json";
}

Result<DeviceChoices> read_choices_from(const Path& file) {
    DeviceChoices choices;
    if (!path_exists(file)) return choices;
    Report report;
    const auto document = json::Document::read(file, report);
    if (document &&
        document->root().expect_object(
            {"$schema", "version", "display", "sound", "sound_output", "design_output", "sound_offset_ms", "midi"}) &&
        document->root()["version"].expect_version_1())
        choices.change(document->root());
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    return choices;
}

std::string file_text_of(const DeviceChoices& choices) {
    nlohmann::json content = choices.to_json();
    content.update({{"$schema", schemas_url() + "devices.schema.json"}, {"version", 1}});
    return json::pretty(content);
}

}  // namespace

Path DeviceChoices::file() {
    return user_config_folder() / "devices.json";
}

Result<DeviceChoices> DeviceChoices::read() {
    return read_choices_from(file());
}

DeviceChoices DeviceChoices::read_or_last_good() {
    return read()
        .or_else([](const Error&) { return read_choices_from(good_choices_file()); })
        .value_or(DeviceChoices{});
}

void DeviceChoices::keep_as_good_copy() const {
    const std::string text = file_text_of(*this);
    if (read_text(good_choices_file(), limits::json_bytes) != text) std::ignore = write_file(good_choices_file(), text);
}

Result<> DeviceChoices::write() const {
    if (!read()) LIMN_TRY(write_file(file().concat(".bad"), LIMN_TRY(read_file(file(), limits::message_bytes))));
    const std::string old = read_text(file(), limits::json_bytes).value_or("");
    LIMN_TRY(write_file(file(), read() ? json::with_comments_of(old, file_text_of(*this)) : file_text_of(*this)));
    keep_as_good_copy();
    return {};
}

void DeviceChoices::change(const json::Node& changes) {
    if (const json::Node asked = changes["display"]; !asked.is_missing()) {
        is_windowed = asked.raw() == "window";
        display.reset();
        if (asked.is_object()) display = read_display_name(asked);
        if (asked.is_set() && !is_windowed && !display) asked.expected(R"(a display, "window" or null)");
    }
    const auto change_name = [](const json::Node& asked, std::optional<std::string>& name) {
        if (!asked.is_missing()) name = asked.is_set() ? std::optional(read_device_name(asked)) : std::nullopt;
    };
    change_name(changes["sound"], sound);
    change_name(changes["sound_output"], routing.live);
    change_name(changes["design_output"], routing.design);
    if (const json::Node asked = changes["sound_offset_ms"]; !asked.is_missing()) {
        constexpr int max = sound::Routing::max_offset_ms;
        routing.offset_ms = asked.is_set() ? asked.integer_in(-max, max) : 0;
    }
    for (const auto& [name, is_used] : changes["midi"].members()) {
        if (is_used.is_set()) {
            midi[name] = is_used.boolean();
        } else {
            midi.erase(name);
        }
    }
}

nlohmann::json DeviceChoices::to_json() const {
    nlohmann::json choices{{"display", nullptr}, {"sound", sound}, {"midi", midi}};
    // These are left out at their defaults, so that an earlier limn on this machine can still read the file.
    const sound::Routing usual;
    if (routing.live != usual.live) choices["sound_output"] = routing.live;
    if (routing.design != usual.design) choices["design_output"] = routing.design;
    if (routing.offset_ms != usual.offset_ms) choices["sound_offset_ms"] = routing.offset_ms;
    if (is_windowed) choices["display"] = "window";
    if (display) choices["display"] = control::display_name_json(*display);
    return choices;
}

}  // namespace limn::hosts
