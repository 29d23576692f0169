#pragma once

#include <cstdint>

#include "formats/json.hpp"
#include "scene/color_rules.hpp"
#include "scene/driver.hpp"
#include "surface/origin.hpp"

/// The values of an effect's inputs, as scenes and descriptors write them.
namespace limn::scene {

/// A number, a boolean, null or a driver object. `phase_key` tells this input from every other in the scene.
[[nodiscard]] Driver read_scalar(const json::Node& node, std::uint64_t phase_key);
/// A driver object for a colour input. Nothing after an error that leaves it with no colours.
[[nodiscard]] std::optional<Driver> read_color_driver(const json::Node& node, Version version, std::uint64_t phase_key);

/// Nothing if it is not 1 or 2, which is reported.
[[nodiscard]] std::optional<Version> read_version(const json::Node& node, Severity severity = Severity::error);
/// Gives linear light.
[[nodiscard]] Color read_color(const json::Node& node, Version version);
/// `which` is its number or address. A note with none is any note. `channel` is read only for MIDI.
[[nodiscard]] Control read_control(Control::Kind kind, const json::Node& which, const json::Node& channel);
[[nodiscard]] Control read_dmx_control(const json::Node& channel, const json::Node& universe, const json::Node& fine);
[[nodiscard]] surface::Origin read_origin(const json::Node& node);

}  // namespace limn::scene
