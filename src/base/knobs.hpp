#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace limn {

struct Masters {
    double brightness = 1;
    double speed = 1;
    double saturation = 1;
    double audio_listen = 1;

    bool operator==(const Masters&) const = default;
};

/// Each master by its name in files and requests. All run from 0.
struct MasterSpec {
    std::string_view name;
    double Masters::* value;
    double max;
};

inline constexpr std::array<MasterSpec, 4> master_specs{{{"brightness", &Masters::brightness, 2},
                                                         {"speed", &Masters::speed, 8},
                                                         {"saturation", &Masters::saturation, 2},
                                                         {"audioListen", &Masters::audio_listen, 1}}};

using NamedValues = std::map<std::string, double, std::less<>>;

/// By binding id, then by input name.
using Overrides = std::map<std::string, NamedValues, std::less<>>;

/// What the operator has set. No scene can reach it.
struct Knobs {
    /// Overrides that every binding has, whatever its effect.
    static constexpr std::string_view opacity = "@opacity";
    static constexpr std::string_view mute = "@mute";
    static constexpr std::string_view solo = "@solo";

    Masters masters;
    NamedValues sliders;
    Overrides overrides;

    bool operator==(const Knobs&) const = default;
};

[[nodiscard]] inline double value_or(const NamedValues& values, std::string_view name, double fallback) {
    const auto found = values.find(name);
    return found != values.end() ? found->second : fallback;
}

}  // namespace limn
