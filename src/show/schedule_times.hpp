#pragma once

#include "show/day_plan.hpp"

namespace limn::show {

/// The part of a day's plan that the schedule's lines give, in no order: the looks that play, none of which overlap,
/// and those that are skipped. A line whose look cannot play gives none.
[[nodiscard]] std::vector<PlanEvent> scheduled_looks_on(const ArmedPlaylist& armed, Day day, const TimeZone& zone);

}  // namespace limn::show
