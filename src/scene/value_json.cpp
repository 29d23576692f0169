#include "scene/value_json.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "scene/keys_json.hpp"

namespace limn::scene {
namespace {

constexpr double default_rate_hz = 0.1;
constexpr double default_decay_s = 0.15;

std::size_t read_band(const json::Node& node) {
    const std::string name = node.is_string() ? in_lower_case(node.string()) : "";
    const auto* found = std::ranges::find(band_names, name);
    if (found != band_names.end()) return found - band_names.begin();
    return node.choice<std::size_t>("band", band_names).value_or(0);
}

double read_seconds(const json::Node& node, double fallback) {
    constexpr double a_day = 86400;
    return node.is_set() ? node.number_in(0, a_day) : fallback;
}

std::optional<double> read_ramp(const json::Node& node) {
    return node.is_set() ? std::optional(std::max(read_seconds(node, 0), 0.001)) : std::nullopt;
}

/// With no decay a note holds, like an organ's. With one it dies away, like a bell's, whenever it is let go.
Envelope read_envelope(const json::Node& node) {
    const bool decays = node["decay"].is_set();
    Envelope envelope{.attack = read_seconds(node["attack"], 0),
                      .decay = read_seconds(node["decay"], default_decay_s),
                      .sustain = decays ? 0.0 : 1.0};
    if (node["sustain"].is_set()) envelope.sustain = node["sustain"].number_in(0, 1);
    envelope.release = read_seconds(node["release"], decays ? envelope.decay : envelope.release);
    return envelope;
}

std::optional<std::array<double, 2>> read_clamp(const json::Node& node, std::array<double, 2> ends) {
    if (node.is_array()) {
        std::ranges::copy(node.numbers(2), ends.begin());
    } else if (node.is_set() && !node.is_bool()) {
        node.expected("[min, max], or true");
    } else if (!node.boolean(false)) {
        return std::nullopt;
    }
    std::ranges::sort(ends);
    return ends;
}

/// Reads the keys that any driver takes.
void read_modifiers(const json::Node& node, Driver& driver, std::uint64_t phase_key, std::optional<Version> colors) {
    if (node["curve"].is_set()) driver.curve = read_keys(node["curve"], colors);
    if (node["range"].is_set()) {
        const auto ends = node["range"].numbers(2);
        driver.range = {ends[0], ends[1]};
    }
    if (node["scale"].is_set())
        driver.scale = std::make_shared<Driver>(read_scalar(node["scale"], splitmix64(~phase_key)));
    driver.clamp = read_clamp(node["clamp"], driver.range.value_or(std::array<double, 2>{0, 1}));
    for (const char* name : {"range", "clamp"}) {
        if (colors && node[name].is_set()) node[name].warning("does nothing, since this driver gives a colour");
    }
}

/// With `colors`, its curve or else its keys hold colours of that version.
Driver read_driver(const json::Node& node, Source source, std::uint64_t phase_key, std::optional<Version> colors) {
    Driver driver{.source = source};
    std::vector<std::string_view> known{"driver", "curve", "range", "scale", "clamp", "shape", "seed"};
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
            driver.phases = std::make_shared<PhaseTable>();
            driver.rate = std::make_shared<Driver>(rate.is_missing() ? Driver{.amount = default_rate_hz}
                                                                     : read_scalar(rate, splitmix64(phase_key)));
            break;
        }
        case Source::keys:
            driver.keys = read_keys(key("keys"), node["curve"].is_set() ? std::nullopt : colors);
            if (const json::Node unit = key("unit"); unit.is_set())
                driver.counts_beats = unit.choice<std::size_t>("unit", Names<2>{"seconds", "beats"}) == 1U;
            break;
        case Source::note:
            driver.control = read_control(Control::Kind::note, key("note"), key("channel"));
            driver.envelope = read_envelope(node);
            driver.ramp_s = read_ramp(key("ramp"));
            known.insert(known.end(), {"attack", "decay", "sustain", "release"});
            break;
        case Source::cc:
            driver.control = read_control(Control::Kind::cc, key("cc"), key("channel"));
            driver.amount = key("default").number_or_warn(0);
            break;
        case Source::dmx:
            driver.control = read_dmx_control(key("channel"), key("universe"), key("fine"));
            driver.amount = key("default").number_or_warn(0);
            break;
        case Source::osc_value:
            driver.control = read_control(Control::Kind::osc, key("address"), node);
            if (key("index").is_set()) driver.argument = node["index"].integer_in(0, limits::osc_values - 1);
            driver.amount = key("default").number_or_warn(0);
            break;
        case Source::osc_trigger:
            driver.control = read_control(Control::Kind::osc, key("address"), node);
            driver.amount = key("decay").number_or_warn(default_decay_s);
            driver.ramp_s = read_ramp(key("ramp"));
            break;
        case Source::onset:
            driver.amount = key("decay").number_or_warn(default_decay_s);
            driver.ramp_s = read_ramp(key("ramp"));
            [[fallthrough]];
        case Source::band: driver.band = read_band(key("band")); break;
        case Source::slider:
            driver.slider = key("name").string();
            driver.amount = key("default").number_or_warn(0);
            break;
    }
    node.expect_object(known);

    read_modifiers(node, driver, phase_key, colors);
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
        const bool are_bare_keys = node.is_array() && !node.items().empty() && node.items().front()["at"].is_set();
        node.expected(are_bare_keys ? R"(a driver round these keys: {"driver": "keys", "keys": [...]})"
                                    : "a number or a driver object");
        return {};
    }
    const auto source = node["driver"].choice<Source>("driver", source_names);
    return source ? read_driver(node, *source, phase_key, std::nullopt) : Driver{};
}

std::optional<Driver> read_color_driver(const json::Node& node, Version version, std::uint64_t phase_key) {
    const auto source = node["driver"].choice<Source>("driver", source_names);
    if (!source) return std::nullopt;
    if (source == Source::keys || node["curve"].is_set()) return read_driver(node, *source, phase_key, version);
    node.error(R"(is a colour, so its driver needs a curve of colours: )"
               R"("curve": [{"at": 0, "value": "#000"}, {"at": 1, "value": "#f80"}])");
    return std::nullopt;
}

Control read_control(Control::Kind kind, const json::Node& which, const json::Node& channel) {
    Control control{.kind = kind};
    if (kind == Control::Kind::osc) {
        control.address = which.is_string() ? trimmed(which.string()) : "";
        if (!control.address.starts_with('/')) which.expected(R"(an OSC address, such as "/cue/1")");
        return control;
    }
    if (which.is_set() || kind == Control::Kind::cc) control.number = which.integer_in(0, 127);
    if (channel.is_set()) control.channel = channel.integer_in(1, 16);
    return control;
}

Control read_dmx_control(const json::Node& channel, const json::Node& universe, const json::Node& fine) {
    // Art-Net's universes start at 0, and sACN's end here.
    constexpr int last_universe = 63999;
    Control control{.kind = Control::Kind::dmx};
    control.number = channel.integer_in(1, dmx_channels);
    control.channel = universe.integer_in(0, last_universe);
    control.is_fine = fine.boolean(false);
    if (control.is_fine && control.number == dmx_channels) {
        fine.error("needs the next channel for its low byte, and 512 is the last");
        control.is_fine = false;
    }
    return control;
}

surface::Origin read_origin(const json::Node& node) {
    using Kind = surface::Origin::Kind;
    if (node.is_string())
        return {.kind = node.choice<Kind>("origin", Names<2>{"centroid", "base"}).value_or(Kind::centroid)};
    if (!node.is_array()) {
        node.expected(R"("centroid", "base" or a point as [u, v])");
        return {};
    }
    const std::vector<double> point = node.numbers(2);
    if (std::ranges::any_of(point, [](double at) { return at < -1 || at > 2; }))
        node.expected("a point in uv, which runs from 0 to 1 across the canvas, and not in pixels");
    return {Kind::point, point[0], point[1]};
}

std::optional<Version> read_version(const json::Node& node, Severity severity) {
    if (node.is_number() && node.number() == 1) return Version::v1;
    if (node.is_number() && node.number() == 2) return Version::v2;
    node.expected("1 or 2, the versions that this limn reads", severity);
    return std::nullopt;
}

Color read_color(const json::Node& node, Version version) {
    Color color{0, 0, 0, 1};
    if (node.is_string()) {
        if (const auto parsed = parse_hex_color(node.string())) {
            const auto [red, green, blue, alpha] = *parsed;
            if (version == Version::v1) return *parsed;
            return {srgb_to_linear(red), srgb_to_linear(green), srgb_to_linear(blue), alpha};
        }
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
