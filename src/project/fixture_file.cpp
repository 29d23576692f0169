#include "project/fixture_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/limits.hpp"
#include "formats/json_rewrite.hpp"
#include "project/fixture_json.hpp"

namespace limn::project {
namespace {

bool is_sent(const FixtureFile& file, int universe) {
    return std::ranges::any_of(file.send, [&](const dmx::Destination& to) { return to.takes(universe); });
}

constexpr Names<7> fixture_file_keys{"$schema", "version", "send", "rate", "delay_ms", "fixtures", "receive"};

/// Which fixture has each channel.
class Patch {
public:
    /// Reports the first channel that another fixture has. False if there are too many universes to go on.
    bool add(const dmx::Fixture& fixture, const json::Node& node) {
        bool has_overlap = false;
        for (int pixel = 0; pixel < fixture.pixels; ++pixel) {
            const auto [universe, first] = fixture.address_of(pixel);
            auto& owners =
                universes_.try_emplace(universe, Universe{.first = &fixture, .node = node}).first->second.owners;
            if (universes_.size() > max_sent_universes) {
                node.error(fmt::format("{} takes the fixtures over the limit of {} universes", quote(fixture.id),
                                       max_sent_universes));
                return false;
            }
            for (std::size_t channel = first; channel < first + fixture.layout.size(); ++channel) {
                const dmx::Fixture* owner = std::exchange(owners[channel - 1], &fixture);
                if (owner == nullptr || std::exchange(has_overlap, true)) continue;
                const dmx::ChannelAddress end = owner->last_address();
                node.error(fmt::format("{} overlaps {} at channel {} of universe {}; {} ends at channel {}{}",
                                       quote(fixture.id), quote(owner->id), channel, universe, quote(owner->id),
                                       end.channel,
                                       end.universe == universe ? "" : fmt::format(" of universe {}", end.universe)));
            }
        }
        return true;
    }

    /// Reports the universes that no destination can take, and warns of those that none asks for.
    void check_sent(const FixtureFile& file) const {
        for (const auto& [number, universe] : universes_) {
            const std::string subject = fmt::format("{} is in universe {}", quote(universe.first->id), number);
            if (is_sent(file, number)) continue;
            const auto of_all = std::ranges::find_if(file.send, [](const auto& to) { return to.universes.empty(); });
            const auto protocol = of_all != file.send.end() ? of_all->protocol : dmx::Protocol::sacn;
            if (of_all != file.send.end() || number > dmx::last_universe(protocol)) {
                universe.node.error(fmt::format("{}, but {}", subject, universe_range_text(protocol)));
            } else if (!file.send.empty()) {
                universe.node.warning(subject +
                                      R"(, which is sent nowhere; add it to the "universes" of a destination)");
            }
        }
    }

private:
    struct Universe {
        /// The first fixture in it, and that one's place in the file.
        const dmx::Fixture* first;
        json::Node node;
        std::array<const dmx::Fixture*, dmx_channels> owners{};
    };

    std::map<int, Universe> universes_;
};

/// Two streams of one universe from one source would fight over their sequence numbers.
bool share_a_stream(const dmx::Destination& a, const dmx::Destination& b) {
    return a.has_same_receiver(b) && (a.universes.empty() || b.universes.empty() ||
                                      std::ranges::find_first_of(a.universes, b.universes) != a.universes.end());
}

void read_send(const json::Node& list, FixtureFile& file, const Report& report) {
    constexpr std::size_t max_destinations = 64;
    for (const json::Node& node : list.items(max_destinations)) {
        const std::size_t errors = report.error_count();
        const dmx::Destination destination = read_destination(node);
        if (report.error_count() > errors) continue;
        if (std::ranges::any_of(file.send, std::bind_front(share_a_stream, destination)))
            node.error("sends a universe to the same receiver as an earlier entry does");
        file.send.push_back(destination);
    }
}

void read_fixtures(const json::Node& list, FixtureFile& file, const Report& report) {
    constexpr std::size_t max_fixtures = 1024;
    const std::vector<json::Node> nodes = list.items(max_fixtures);
    const bool is_send_whole = !report.failed();
    // The patch points into it.
    file.fixtures.reserve(nodes.size());
    Patch patch;
    std::set<std::string> ids;
    int pixels = 0;
    for (const json::Node& node : nodes) {
        const std::size_t errors = report.error_count();
        const dmx::Fixture& fixture = file.fixtures.emplace_back(read_fixture(node));
        const bool is_whole = report.error_count() == errors;
        if (!fixture.id.empty() && !ids.insert(fixture.id).second)
            node["id"].error(quote(fixture.id) + " is used twice");
        if (!is_whole) continue;
        pixels += fixture.pixels;
        if (pixels > max_fixture_pixels) {
            node.error(fmt::format("{} takes the fixtures over the limit of {} pixels", quote(fixture.id),
                                   max_fixture_pixels));
            return;
        }
        if (!patch.add(fixture, node)) return;
    }
    if (is_send_whole) patch.check_sent(file);
}

/// The protocol sorts keys by their spelling, which would put "channel" before "id".
nlohmann::ordered_json in_key_order(const nlohmann::json& value, std::span<const std::string_view> keys) {
    if (!value.is_structured()) return value;
    auto ordered = value.is_array() ? nlohmann::ordered_json::array() : nlohmann::ordered_json::object();
    if (value.is_array()) {
        for (const nlohmann::json& item : value) ordered.push_back(in_key_order(item, keys));
        return ordered;
    }
    for (const std::string_view key : keys) {
        if (value.contains(key)) ordered[key] = nullptr;
    }
    for (const auto& member : value.items()) ordered[member.key()] = member.value();
    return ordered;
}

}  // namespace

std::optional<FixtureFile> read_fixture_content(const json::Node& root, const Report& report) {
    constexpr double max_rate_hz = 44;
    constexpr double max_delay_ms = 500;
    // Every key is optional, so a misspelt one would otherwise put out the lights.
    if (!root.expect_object(std::span(fixture_file_keys).subspan(1), Severity::error)) return std::nullopt;
    if (root["version"].is_set() && !root["version"].expect_version_1()) return std::nullopt;
    FixtureFile file;
    read_send(root["send"], file, report);
    read_fixtures(root["fixtures"], file, report);
    if (root["rate"].is_set()) file.rate_hz = root["rate"].number_in(1, max_rate_hz);
    if (root["delay_ms"].is_set()) file.delay = from_seconds(root["delay_ms"].number_in(0, max_delay_ms) / 1000);
    if (root["receive"].is_set()) file.receive = read_reception(root["receive"]);
    return report.failed() ? std::nullopt : std::optional(std::move(file));
}

std::optional<FixtureFile> parse_fixture_file(std::string_view text, const Path& origin, Report& report) {
    Report own;
    const auto document = json::Document::parse(text, origin, own);
    auto file = document ? read_fixture_content(document->root(), own) : std::nullopt;
    report.append(own);
    return file;
}

std::optional<FixtureFile> read_fixture_file(const Path& file, Report& report) {
    const Result<std::string> text = read_text(file, limits::json_bytes);
    if (!text) report.error(text.error().message);
    return text ? parse_fixture_file(*text, file, report) : std::nullopt;
}

std::string fixture_file_text(const nlohmann::json& content, std::string_view old) {
    nlohmann::ordered_json root = in_key_order(content, fixture_file_keys);
    const auto order = [&](const char* key, std::span<const std::string_view> keys) {
        if (content.contains(key)) root[key] = in_key_order(content[key], keys);
    };
    order("send", destination_keys);
    order("fixtures", fixture_keys);
    order("receive", reception_keys);
    return old.empty() ? json::printed(root) + '\n' : json::rewritten(old, root);
}

}  // namespace limn::project
