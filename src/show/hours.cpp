#include "show/hours.hpp"

#include <algorithm>
#include <numeric>

namespace limn::show {

LocalTime local_time_without_repeats(std::int64_t unix_s,
                                     const std::function<std::int64_t(std::int64_t)>& utc_offset_s) {
    constexpr std::int64_t max_step_back_s = 3 * 3600;
    const std::int64_t offset = utc_offset_s(unix_s);
    std::int64_t before = unix_s - max_step_back_s;
    const std::int64_t offset_before = utc_offset_s(before);
    if (offset_before <= offset) return unix_s + offset;
    // Bisection finds the last second before the clocks went back.
    for (std::int64_t after = unix_s; after - before > 1;) {
        const std::int64_t middle = std::midpoint(before, after);
        (utc_offset_s(middle) == offset_before ? before : after) = middle;
    }
    return std::max(unix_s + offset, before + offset_before);
}

Hours::Period Hours::period_at(LocalTime time) const {
    const auto within_day = [](std::int64_t seconds) { return ((seconds % day_s) + day_s) % day_s; };
    const std::int64_t since_opening = within_day(time - on_s);
    const std::int64_t day = (time - on_s - since_opening) / day_s;
    return (2 * day) + (since_opening < within_day(off_s - on_s) ? 0 : 1);
}

}  // namespace limn::show
