#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>

#include "base/text.hpp"
#include "show/look.hpp"
#include "show/show_clock.hpp"

namespace limn::show {

enum class Side : std::uint8_t { live, design };
inline constexpr Names<2> side_names{"live", "design"};

/// A look, and how it is being played. It is cheap to copy.
struct Leg {
    [[nodiscard]] bool has_piece() const { return look && look->is_piece(); }
    /// The speed master does not reach a timed piece, whose sound and place in the evening need its true length.
    [[nodiscard]] double speed() const { return has_piece() ? 1 : knobs->masters.speed; }

    /// The render thread keeps each leg's `clock.integrate` phases by id, and starts a copy from its original's.
    /// A leg whose clock has jumped has a new id, and is a copy of none.
    std::uint64_t id = 0;
    std::uint64_t copy_of = 0;
    /// A leg with no look is black.
    LookPtr look;
    std::shared_ptr<const Knobs> knobs = std::make_shared<Knobs>();
    ShowClock clock;
};

/// A straight rise from 0 to 1.
struct Fade {
    [[nodiscard]] double at(Instant now) const {
        if (now < start) return 0;
        return now - start >= length ? 1 : in_seconds(now - start) / in_seconds(length);
    }

    Instant start{};
    std::chrono::nanoseconds length{};
};

/// Keeps the output dark outside a playlist's hours.
struct ScheduledBlackout {
    /// The share of the light that passes.
    [[nodiscard]] double level(Instant now) const { return std::lerp(from, is_on ? 0.0 : 1.0, fade.at(now)); }

    bool is_on = false;
    double from = 1;
    Fade fade;
};

}  // namespace limn::show
