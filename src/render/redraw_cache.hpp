#pragma once

#include "base/clock.hpp"
#include "render/plan.hpp"
#include "scene/evaluator.hpp"

namespace limn::render {

/// Knows when a composite cannot have changed since it was drawn, so that it need not be drawn again.
class RedrawCache {
public:
    /// Not until it has been drawn alike for a moment, so that what it costs has been measured.
    [[nodiscard]] bool holds(const Plan& plan, const scene::FrameValues& values) const;
    void note_drawn(const Plan& plan, const scene::FrameValues& values, Instant now);
    void forget() { plan_serial_ = 0; }

private:
    [[nodiscard]] bool is_alike(const Plan& plan, const scene::FrameValues& values) const;

    std::uint64_t plan_serial_ = 0;
    scene::FrameValues values_;
    Instant first_drawn_{};
    Instant last_drawn_{};
    int draws_ = 0;
};

}  // namespace limn::render
