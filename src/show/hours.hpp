#pragma once

#include <cstdint>
#include <functional>

namespace limn::show {

/// Seconds since midnight on 1 January 1970, by the clock on the wall.
using LocalTime = std::int64_t;

/// The local time at a Unix time, given the time zone's offset at any Unix time. When summer time ends it stands still
/// until the clocks have caught up, so that no opening or closing comes twice.
[[nodiscard]] LocalTime local_time_without_repeats(std::int64_t unix_s,
                                                   const std::function<std::int64_t(std::int64_t)>& utc_offset_s);

/// When in each day a show is on, in seconds after local midnight. It may run past midnight.
struct Hours {
    static constexpr int day_s = 24 * 3600;

    /// The time from an opening to the next closing, or from a closing to the next opening. They are counted in order,
    /// and the open ones are even.
    using Period = std::int64_t;

    bool operator==(const Hours&) const = default;

    [[nodiscard]] Period period_at(LocalTime time) const;
    [[nodiscard]] static bool is_open(Period period) { return period % 2 == 0; }

    int on_s = 0;
    int off_s = 0;
};

}  // namespace limn::show
