#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/text.hpp"
#include "formats/json.hpp"
#include "retro/presets.hpp"

/// What a person chooses for the CRT.
namespace limn::retro {

enum class Speed : std::uint8_t { slow, norm, fast };
inline constexpr Names<3> speed_names{"slow", "norm", "fast"};
inline constexpr std::array<double, 3> speed_factors{0.32, 1, 2.8};

/// Every scene, and then "random", for the one that the seed picks.
[[nodiscard]] std::span<const std::string_view> scene_choices();

struct Settings {
    /// One of scene_choices(), whose text lives for ever.
    std::string_view scene = "terrain";
    std::size_t preset = std::ranges::find(preset_ids, "toxic-haze") - preset_ids.begin();
    Speed speed = Speed::norm;
    /// From 0 to 1: how often the picture glitches.
    double crt_intensity = 0.35;
    std::uint32_t seed = 0;

    auto operator<=>(const Settings&) const = default;
};

/// Reads an object's `preset`, `speed`, `crtIntensity`, `seed`, and its scene from the key given.
[[nodiscard]] Settings read_settings(const json::Node& node, std::string_view scene_key);

}  // namespace limn::retro
