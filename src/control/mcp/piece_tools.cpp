#include "control/mcp/piece_tools.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/audio.hpp"
#include "control/mcp/draft.hpp"
#include "formats/json_rewrite.hpp"

namespace limn::control::mcp {
namespace {

using Json = nlohmann::json;
using Ordered = nlohmann::ordered_json;

/// The stretch of time that a tool's `from` and `to` name. Both ends belong to it.
struct Stretch {
    static Stretch read(const json::Node& arguments) {
        const Stretch stretch{arguments["from"].number(-INFINITY), arguments["to"].number(INFINITY)};
        if (stretch.to < stretch.from) arguments["to"].expected("a time no earlier than from");
        return stretch;
    }
    [[nodiscard]] bool holds(double time) const { return time >= from && time <= to; }

    double from = 0;
    double to = 0;
};

bool has_keys(const Ordered& value) {
    return value.is_object() && value.value("driver", Ordered()) == "keys";
}

std::string onsets_line(std::string_view band, std::vector<double> times, Stretch stretch) {
    constexpr std::size_t max_listed = 300;
    std::erase_if(times, [&](double time) { return !stretch.holds(time); });
    std::string line = fmt::format("\n{} onsets ({}): {:.3f}", band, times.size(),
                                   fmt::join(std::span(times).first(std::min(times.size(), max_listed)), " "));
    if (times.size() > max_listed) line += fmt::format(" ... ask with from {:.3f} for the rest", times[max_listed]);
    return line;
}

std::string loudness_line(const std::vector<double>& steps_db, double step_s, Stretch stretch) {
    const auto step_at = [&](double steps) {
        return static_cast<std::size_t>(std::clamp(steps, 0.0, static_cast<double>(steps_db.size())));
    };
    const std::size_t first = step_at(std::floor(stretch.from / step_s));
    const std::size_t end = step_at(std::ceil(stretch.to / step_s));
    // Each row is led by its time, so that the assistant need not count.
    constexpr std::size_t row_size = 10;
    std::string line = fmt::format("\nLoudness in dB, a value for each {} s:", step_s);
    for (std::size_t row = first; row < end; row += row_size) {
        line += fmt::format("\n{:g} s: {:.0f}", static_cast<double>(row) * step_s,
                            fmt::join(std::span(steps_db).subspan(row, std::min(row_size, end - row)), " "));
    }
    return line;
}

/// A round step that gives at most 120 values.
double loudness_step_s(double seconds) {
    constexpr double max_values = 120;
    for (const double step : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0}) {
        if (seconds / step <= max_values) return step;
    }
    return 30;
}

std::string keyed_inputs(const Ordered& scene) {
    constexpr std::size_t max_listed = 200;
    std::vector<std::string> found;
    const auto add = [&](const Ordered& entry, const std::string& input, const Ordered& value) {
        const bool is_scale = !has_keys(value) && value.is_object() && has_keys(value.value("scale", Ordered()));
        if (!is_scale && !has_keys(value)) return;
        found.push_back(fmt::format("{}.{}{} ({})", printable(entry.at("id").get<std::string>()), printable(input),
                                    is_scale ? ".scale" : "",
                                    (is_scale ? value.at("scale") : value).at("keys").size()));
    };
    for (const char* list : {"bindings", "post"}) {
        for (const Ordered& entry : scene.value(list, Ordered())) {
            for (const char* own : {"opacity", "detail"}) add(entry, own, entry.value(own, Ordered()));
            const Ordered params = entry.value("params", Ordered());
            for (const auto& [input, value] : params.items()) add(entry, input, value);
        }
    }
    if (found.empty()) return "\nNo input has keys.";
    return fmt::format("\n{} inputs have keys, which get_scene_context gives at depth full: {}", found.size(),
                       fmt::join(std::span(found).first(std::min(found.size(), max_listed)), ", "));
}

Result<std::string> media_files(const Use& use) {
    constexpr std::size_t max_listed = 60;
    std::vector<std::string> paths;
    for (const Json& file : LIMN_TRY(use.call("media.list")).value("clips", Json())) {
        if (paths.size() < max_listed) paths.push_back(quote(file.at("path").get<std::string>()));
    }
    if (paths.empty()) return "\nThe show has no media. Ask the operator to put the music in its media folder.";
    return fmt::format("\nThe show's media: {}", fmt::join(paths, ", "));
}

/// Null removes the key.
void set_member(Ordered& holder, const char* key, const Json& value) {
    if (value.is_null()) {
        holder.erase(key);
    } else {
        holder[key] = value;
    }
}

Result<Ordered*> entry_named(Ordered& scene, const std::string& id) {
    std::vector<std::string_view> ids;
    for (const char* list : {"bindings", "post"}) {
        if (!scene.contains(list)) continue;
        for (Ordered& entry : scene[list]) {
            if (ids.emplace_back(entry.at("id").get_ref<const std::string&>()) == id) return &entry;
        }
    }
    return fail(Code::not_found, "unknown binding {}; {}", quote(id), advice(id, ids));
}

/// The given keys, each with its members in the order that people write them.
Ordered read_keys(const json::Node& list, Stretch stretch) {
    Ordered keys = Ordered::array();
    if (!list.is_array()) list.expected("a list of keys");
    for (const json::Node& node : list.items()) {
        if (!node.is_object()) {
            node.expected(R"(a key, such as {"at": 12.5, "value": 1})");
            continue;
        }
        if (!stretch.holds(node["at"].number())) node["at"].expected("a time between from and to");
        Ordered key{{"at", nullptr}, {"value", nullptr}};
        key.update(Ordered(node.raw()));
        keys.push_back(std::move(key));
    }
    return keys;
}

}  // namespace

Result<Answer> get_piece(const Use& use) {
    Stretch stretch = Stretch::read(use.arguments);
    const Draft draft = LIMN_TRY(Draft::read(use));
    const Json length = LIMN_TRY(use.call("scene.sound", {{"step", 60}})).at("length");
    if (length.is_null())
        return Answer{"Design is no timed piece. set_piece gives it a sound or a length." + LIMN_TRY(media_files(use))};
    stretch = {std::max(stretch.from, 0.0), std::min(stretch.to, length.get<double>())};
    const double step_s = loudness_step_s(stretch.to - stretch.from);
    const Json sound = LIMN_TRY(use.call("scene.sound", {{"step", step_s}}));

    const Ordered transport = draft.scene.value("transport", Ordered());
    Answer answer{fmt::format(
        "r{}: a piece of {:.3f} s. Its transport is {}, as its author gave it: no tempo is detected.", draft.rev.dump(),
        length.get<double>(), transport.is_null() ? "the default of 120 bpm" : transport.dump())};
    answer.text += "\nMarkers: " + printable(draft.scene.value("markers", Ordered::array()).dump(), 8000);
    answer.text += keyed_inputs(draft.scene);
    if (sound.at("problem").is_string()) answer.text += "\nwarning: " + sound.at("problem").get<std::string>();
    if (sound.at("sound_length").is_null())
        return Answer{answer.text + "\nIt has no sound." + LIMN_TRY(media_files(use))};

    answer.text += fmt::format("\nIts sound is {}, of {:.3f} s. All times are in seconds, and low onsets are kicks.",
                               quote(sound.at("file").get<std::string>()), sound.at("sound_length").get<double>());
    answer.text += loudness_line(sound.at("loudness_db"), step_s, stretch);
    for (const std::string_view band : band_names)
        answer.text += onsets_line(band, sound.at("onsets").at(band), stretch);
    return answer;
}

Result<Answer> set_piece(const Use& use) {
    const Json& given = use.arguments.raw();
    Draft draft = LIMN_TRY(Draft::read(use));
    Ordered& scene = draft.scene;
    if (given.contains("sound")) {
        const Json& file = given.at("sound");
        Json sound = scene.value("sound", Ordered()).is_object() ? Json(scene["sound"]) : Json::object();
        if (!file.is_null()) sound["file"] = use.arguments["sound"].string();
        set_member(scene, "sound", file.is_null() ? file : sound);
    }
    for (const char* key : {"length", "markers"}) {
        if (given.contains(key)) set_member(scene, key, given.at(key));
    }
    for (const char* key : {"bpm", "first_beat"}) {
        if (!given.contains(key)) continue;
        if (!scene["transport"].is_object()) scene["transport"] = Ordered::object();
        set_member(scene["transport"], key, given.at(key));
    }
    return load_scene(use, json::rewritten(draft.text, scene), use.base_rev(draft.rev), "piece set");
}

Result<Answer> set_keys(const Use& use) {
    const std::string id = use.arguments["binding"].string();
    const std::string input = use.arguments["input"].string();
    const Stretch stretch = Stretch::read(use.arguments);
    Ordered keys = read_keys(use.arguments["keys"], stretch);
    const bool is_scale = use.arguments["scale"].boolean(false);
    const json::Node unit = use.arguments["unit"];
    Draft draft = LIMN_TRY(Draft::read(use));
    Ordered& entry = *LIMN_TRY(entry_named(draft.scene, id));

    // An effect may have an input of the same name as one of the binding's own.
    const bool is_param = entry.value("params", Ordered()).contains(input) || (input != "opacity" && input != "detail");
    Ordered* driver = &(is_param ? entry["params"] : entry)[input];
    if (is_scale && !driver->is_object())
        return fail(Code::invalid, "{} has no driver to scale; leave scale out", quote(input));
    if (is_scale) driver = &(*driver)["scale"];

    std::string what = fmt::format("keys of {} {} set", quote(id), quote(input));
    if (!has_keys(*driver)) {
        if (driver->is_object()) what += ", in place of " + printable(driver->dump(), 300) + ',';
        *driver = {{"driver", "keys"}};
    }
    const std::size_t given_count = keys.size();
    for (const Ordered& key : driver->value("keys", Ordered())) {
        if (key.is_object() && key.value("at", Ordered()).is_number() && !stretch.holds(key.at("at")))
            keys.push_back(key);
    }
    if (unit.is_set() && keys.size() > given_count && unit.raw() != Json(driver->value("unit", Ordered("seconds"))))
        return fail(Code::invalid, "the keys that would stay are in another unit; leave unit out, or from and to");
    if (keys.empty()) return fail(Code::invalid, "no key would be left; upsert_binding gives an input a constant");
    std::ranges::stable_sort(keys.get_ref<Ordered::array_t&>(), {},
                             [](const Ordered& key) { return key.at("at").get<double>(); });
    if (unit.is_set()) (*driver)["unit"] = unit.raw();
    (*driver)["keys"] = std::move(keys);
    return load_scene(use, json::rewritten(draft.text, draft.scene), use.base_rev(draft.rev), what);
}

}  // namespace limn::control::mcp
