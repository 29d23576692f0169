#include "project/fixture_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "project/device_json.hpp"
#include "scene/selector.hpp"

namespace limn::project {
namespace {

using dmx::Channel;

constexpr int highest_universe = dmx::last_universe(dmx::Protocol::sacn);

/// Fixtures' manuals write "Art-Net", "RGBW" and "Red fine", so case, spaces, hyphens and underscores do not count.
std::optional<std::size_t> read_loose_name(const json::Node& node, std::string_view what,
                                           std::span<const std::string_view> names) {
    const auto bare = [](std::string_view name) {
        std::string letters = in_lower_case(trimmed(name));
        std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
        return letters;
    };
    const auto found = node.is_string() ? std::ranges::find(names, bare(node.string()), bare) : names.end();
    return found != names.end() ? std::optional<std::size_t>(found - names.begin())
                                : node.choice<std::size_t>(what, names);
}

std::vector<Channel> read_custom_layout(const json::Node& list) {
    constexpr Names<10> names{"red",      "green",      "blue",      "white",      "dimmer",
                              "red_fine", "green_fine", "blue_fine", "white_fine", "dimmer_fine"};
    constexpr std::size_t roles = Channel::role_names.size();
    std::vector<Channel> layout;
    bool has_unknown = false;
    for (const json::Node& item : list.items(dmx_channels)) {
        Channel& channel = layout.emplace_back();
        if (item.is_number()) {
            channel.fixed_level = static_cast<std::uint8_t>(item.integer_in(0, UINT8_MAX));
        } else if (const auto index = read_loose_name(item, "channel", names)) {
            channel.role = static_cast<Channel::Role>(*index % roles);
            if (*index >= roles) channel.part = Channel::Part::fine;
        } else {
            has_unknown = true;
        }
    }
    if (has_unknown) list.error("for any other channel of a lamp, write its fixed level, such as 0");
    for (std::size_t index = 0; index < roles; ++index) {
        const auto role = static_cast<Channel::Role>(index);
        if (!std::ranges::contains(layout, Channel{role, Channel::Part::fine})) continue;
        if (!std::ranges::contains(layout, Channel{role}))
            list.error(fmt::format("has {} but no {}", quote(names[index + roles]), quote(names[index])));
        std::ranges::replace(layout, Channel{role}, Channel{role, Channel::Part::coarse});
    }
    if (list.is_array() && list.raw().empty()) list.expected("at least one channel");
    return layout;
}

std::vector<Channel> read_layout(const json::Node& node) {
    constexpr Names<3> types{"rgb", "rgbw", "dimmer"};
    constexpr std::string_view letters = "rgbw";
    if (node["channels"].is_set()) {
        for (const std::string_view key : {"type", "order"}) {
            if (node[key].is_set()) node[key].error(R"(cannot go with "channels", which says the same; remove one)");
        }
        return read_custom_layout(node["channels"]);
    }
    const auto type = node["type"].is_set() ? read_loose_name(node["type"], "type", types) : 0;
    if (!type) {
        const std::string typed = node["type"].is_string() ? in_lower_case(trimmed(node["type"].string())) : "";
        if (std::ranges::is_permutation(typed, types[0]) || std::ranges::is_permutation(typed, types[1]))
            node["type"].error(R"(the order of the colours goes in "order")");
        return {};
    }
    if (types[*type] == "dimmer") {
        if (node["order"].is_set()) node["order"].error("a dimmer has one channel, and so no order");
        return {{Channel::Role::dimmer}};
    }
    const std::string order = in_lower_case(trimmed(node["order"].string(types[*type])));
    if (!std::ranges::is_permutation(order, types[*type])) {
        node["order"].expected(fmt::format("each letter of its type, {}, once", quote(types[*type])));
        return {};
    }
    std::vector<Channel> layout;
    for (const char letter : order) layout.push_back({static_cast<Channel::Role>(letters.find(letter))});
    return layout;
}

Uv read_canvas_place(const json::Node& node) {
    const std::vector<double> place = node.numbers(2);
    if (std::ranges::min(place) < 0 || std::ranges::max(place) > 1)
        node.expected("a place on the canvas, from [0, 0] at its top left to [1, 1] at its bottom right");
    return {place[0], place[1]};
}

dmx::Fixture::Region read_fixture_region(const json::Node& node) {
    if (node.is_string()) return {json::line({{"id", node.string()}})};
    if (!node.is_object()) {
        node.expected(R"(a region's id, or a selector such as {"tag": "window"})");
        return {};
    }
    if (node["pick"].is_set()) {
        node["pick"].error("a fixture follows the same regions all the time, so it takes no pick");
        return {};
    }
    scene::check_selector_shape(node);
    nlohmann::json selector = nlohmann::json::object();
    for (const std::string key : {"all", "id", "tag", "group"}) {
        if (node[key].is_set()) selector[key] = node[key].raw();
    }
    if (selector.size() != 1) node.expected(R"(exactly one of "all", "id", "tag" and "group")");
    return {json::line(selector)};
}

void read_fixture_place(const json::Node& node, dmx::Fixture& fixture) {
    constexpr std::size_t max_corners = 256;
    constexpr Names<3> keys{"region", "point", "strip"};
    if (std::ranges::count_if(keys, [&](std::string_view key) { return node[key].is_set(); }) != 1) {
        node.error(R"(needs exactly one of "region", "point" and "strip", to say where its light comes from)");
        return;
    }
    const json::Node radius = node["radius"];
    if (node["strip"].is_set()) {
        dmx::Fixture::Strip strip;
        for (const json::Node& corner : node["strip"].items(max_corners))
            strip.corners.push_back(read_canvas_place(corner));
        if (node["strip"].is_array() && node["strip"].raw().size() < 2)
            node["strip"].expected("two places or more, such as [[0, 0.5], [1, 0.5]]");
        if (radius.is_set()) strip.radius = radius.number_in(0, 1);
        fixture.place = std::move(strip);
        fixture.pixels = node["pixels"].integer_in(1, max_fixture_pixels);
        return;
    }
    if (node["pixels"].is_set()) node["pixels"].error(R"(only a "strip" has pixels)");
    if (node["point"].is_set()) {
        dmx::Fixture::Point point{read_canvas_place(node["point"])};
        if (radius.is_set()) point.radius = radius.number_in(0, 1);
        fixture.place = point;
    } else {
        if (radius.is_set()) radius.warning("is ignored, since a region has a shape of its own");
        fixture.place = read_fixture_region(node["region"]);
    }
}

dmx::Light read_fixture_gain(const json::Node& node) {
    constexpr double max_gain = 8;
    const auto read = [](const json::Node& each) { return static_cast<float>(each.number_in(0, max_gain)); };
    dmx::Light gain{1, 1, 1};
    if (node.is_number()) {
        gain.fill(read(node));
    } else if (node.is_array() && node.raw().size() == gain.size()) {
        std::ranges::transform(node.items(), gain.begin(), read);
    } else if (node.is_set()) {
        node.expected("a number, or one each for red, green and blue");
    }
    return gain;
}

void check_last_channel(const json::Node& node, const dmx::Fixture& fixture) {
    const auto width = static_cast<int>(fixture.layout.size());
    const bool wraps = node["wrap"].boolean(false);
    const bool first_fits = fixture.address.channel + width - 1 <= dmx_channels;
    const int last = fixture.address.channel + (fixture.pixels * width) - 1;
    if (last > dmx_channels && !(wraps && first_fits)) {
        const std::string remedy = fixture.pixels > 1 && first_fits
                                       ? R"(with "wrap": true it goes on in the next universe)"
                                       : fmt::format("it can start at channel {} at most", dmx_channels + 1 - width);
        node.error(fmt::format("{} runs past channel {}: it would take channels {} to {} of universe {}; {}",
                               quote(fixture.id), dmx_channels, fixture.address.channel, last, fixture.address.universe,
                               remedy));
    }
}

std::optional<dmx::Protocol> read_dmx_protocol(const json::Node& node) {
    return read_loose_name(node, "protocol", dmx::protocol_names).transform([](std::size_t index) {
        return static_cast<dmx::Protocol>(index);
    });
}

/// Sorted, each once.
std::vector<int> read_universes(const json::Node& list, std::optional<dmx::Protocol> protocol, std::size_t max) {
    if (!list.is_set() || (list.is_array() && list.raw().empty())) list.expected("a list of one universe or more");
    std::set<int> universes;
    for (const json::Node& item : list.items(max)) {
        const auto universe = static_cast<int>(std::clamp<std::int64_t>(item.integer(), -1, highest_universe + 1));
        if (protocol && item.is_number() && !dmx::has_universe(*protocol, universe))
            item.error(fmt::format("there is no universe {}: {}", item.number(), universe_range_text(*protocol)));
        universes.insert(universe);
    }
    return {universes.begin(), universes.end()};
}

/// Reads the keys that a destination and the reception share. Nothing if the protocol is not known.
std::optional<dmx::Protocol> read_endpoint(const json::Node& node, auto& endpoint) {
    const auto protocol = read_dmx_protocol(node["protocol"]);
    endpoint.protocol = protocol.value_or(endpoint.protocol);
    if (node["port"].is_set()) endpoint.port = static_cast<std::uint16_t>(node["port"].integer_in(1, UINT16_MAX));
    const auto other = endpoint.protocol == dmx::Protocol::sacn ? dmx::Protocol::artnet : dmx::Protocol::sacn;
    if (protocol && endpoint.port == dmx::standard_port(other))
        node["port"].warning(fmt::format("is {}'s port; {}'s is {}", dmx::label_of(other), dmx::label_of(*protocol),
                                         dmx::standard_port(*protocol)));
    if (node["address"].is_set()) endpoint.address = read_ipv4_address(node["address"]);
    return protocol;
}

}  // namespace

std::string universe_range_text(dmx::Protocol protocol) {
    return fmt::format("{} has the universes {} to {}", dmx::label_of(protocol), dmx::first_universe(protocol),
                       dmx::last_universe(protocol));
}

dmx::Fixture read_fixture(const json::Node& node) {
    dmx::Fixture fixture;
    if (!node.expect_object(fixture_keys)) return fixture;
    fixture.id = read_device_id(node["id"]);
    fixture.layout = read_layout(node);
    fixture.address = {node["universe"].integer_in(0, highest_universe), node["channel"].integer_in(1, dmx_channels)};
    read_fixture_place(node, fixture);
    fixture.gain = read_fixture_gain(node["gain"]);
    if (node["gamma"].is_set()) fixture.gamma = static_cast<float>(node["gamma"].number_in(0.25, 4));
    check_last_channel(node, fixture);
    return fixture;
}

dmx::Destination read_destination(const json::Node& node) {
    dmx::Destination destination;
    // If a misspelt "host" or "universes" were ignored, packets would go where nobody asked for them.
    if (!node.expect_object(destination_keys, Severity::error)) return destination;
    const auto protocol = read_endpoint(node, destination);
    const bool is_artnet = protocol == dmx::Protocol::artnet;
    if (node["host"].is_set()) {
        destination.host = read_host(node["host"]);
        if (destination.host.contains(':')) node["host"].expected("an IPv4 address or a host name");
    } else if (is_artnet) {
        node.error(R"(Art-Net needs a "host": the node's address, or the network's broadcast address)");
    }
    if (node["priority"].is_set()) {
        destination.priority = node["priority"].integer_in(0, dmx::max_priority);
        if (is_artnet) node["priority"].warning("is ignored, since only sACN has priorities");
    }
    if (node["universes"].is_set())
        destination.universes = read_universes(node["universes"], protocol, max_sent_universes);
    return destination;
}

dmx::Reception read_reception(const json::Node& node) {
    dmx::Reception reception;
    if (!node.expect_object(reception_keys, Severity::error)) return reception;
    const auto protocol = read_endpoint(node, reception);
    reception.universes = read_universes(node["universes"], protocol, dmx::max_received_universes);
    return reception;
}

}  // namespace limn::project
