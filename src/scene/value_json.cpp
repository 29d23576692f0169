#include "scene/value_json.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace limn::scene {
namespace {

constexpr double default_rate_hz = 0.1;

std::size_t read_band(const json::Node& node) {
    const std::string name = node.is_string() ? in_lower_case(node.string()) : "";
    const auto* found = std::ranges::find(band_names, name);
    if (found != band_names.end()) return found - band_names.begin();
    return node.choice<std::size_t>("band", band_names).value_or(0);
}

Driver read_driver(const json::Node& node, Source source, std::uint64_t phase_key) {
    Driver driver{.source = source};
    std::vector<std::string_view> known{"driver", "range", "shape", "seed"};
    const auto key = [&](std::string_view name) { return node[known.emplace_back(name)]; };
    switch (source) {
        case Source::constant: driver.amount = key("value").number_or_warn(0); break;
        case Source::bars:
        case Source::beats: driver.amount = key("n").number_or_warn(1); break;
        case Source::phase: driver.amount = key("rate").number_or_warn(default_rate_hz); break;
        case Source::time: break;
        case Source::integrate: {
            const json::Node rate = key("rate");
            driver.phase_key = phase_key;
            driver.rate = std::make_shared<Driver>(rate.is_missing() ? Driver{.amount = default_rate_hz}
                                                                     : read_scalar(rate, splitmix64(phase_key)));
            break;
        }
        case Source::onset: driver.amount = key("decay").number_or_warn(0.15); [[fallthrough]];
        case Source::band: driver.band = read_band(key("band")); break;
        case Source::slider:
            driver.slider = key("name").string();
            driver.amount = key("default").number_or_warn(0);
            break;
    }
    node.expect_object(known);

    if (node["range"].is_set()) {
        const auto ends = node["range"].numbers(2);
        driver.range = {ends[0], ends[1]};
    }
    if (const json::Node shape = node["shape"]; shape.is_set()) {
        driver.shape = shape.choice<Shape>("shape", shape_names).value_or(Shape::saw);
        if (!driver.is_cyclic())
            shape.error("only clock.bars, clock.beats, clock.phase and clock.integrate take a shape");
    }
    driver.seed = CyclePosition::at(node["seed"].number_or_warn(0)).count;
    return driver;
}

}  // namespace

Driver read_scalar(const json::Node& node, std::uint64_t phase_key) {
    if (!node.is_set()) return {};
    if (node.is_number()) return {.amount = node.number()};
    if (node.is_bool()) return {.amount = node.boolean() ? 1.0 : 0.0};
    if (!node.is_object()) {
        node.expected("a number or a driver object");
        return {};
    }
    const auto source = node["driver"].choice<Source>("driver", source_names);
    return source ? read_driver(node, *source, phase_key) : Driver{};
}

Color read_color(const json::Node& node) {
    Color color{0, 0, 0, 1};
    if (node.is_string()) {
        if (const auto parsed = parse_hex_color(node.string())) return *parsed;
    } else if (node.is_array()) {
        if (const auto channels = node.items(); channels.size() == 3 || channels.size() == 4) {
            std::ranges::transform(channels, color.begin(),
                                   [](const json::Node& channel) { return static_cast<float>(channel.number()); });
            return color;
        }
    }
    node.expected(R"(a colour: "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a list of 3 or 4 numbers)");
    return color;
}

}  // namespace limn::scene
