#pragma once

#include <optional>
#include <string>

#include "engine/desk/switcher.hpp"
#include "formats/json.hpp"

namespace limn::engine {

/// How long a look stays, from the start of its fade to the start of the next one's.
struct Length {
    enum class Unit : std::uint8_t { bars, seconds };

    Unit unit = Unit::seconds;
    double amount = 0;
};

/// A saved look and how it comes on, as a playlist's entry or a cue gives it.
struct LookRequest {
    [[nodiscard]] static LookRequest from(const json::Node& node);

    [[nodiscard]] Switcher::Entrance entrance(std::shared_ptr<const render::Plan> plan, double usual_fade_s) const;

    std::string look;
    std::optional<double> fade_s;
    Switcher::Quantize quantize = Switcher::Quantize::now;
    bool rewinds = false;
    std::optional<Length> stay;
};

/// It is an error if the name could be a path.
[[nodiscard]] std::string read_look_name(const json::Node& node);
[[nodiscard]] bool is_look_name(std::string_view name);

}  // namespace limn::engine
