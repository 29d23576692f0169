#pragma once

#include "show/environment.hpp"

namespace limn::show {

/// The time of day as it was last read, and the calendar's period at that time.
class WallClock {
public:
    /// `closed_at` is when closing time was last seen to come, and this keeps it up to date.
    void read(const Environment& environment, const Calendar& calendar, std::optional<LocalTime>& closed_at);

    /// These two need a reading. The zone is another object once the machine's has changed.
    [[nodiscard]] double unix_s() const { return unix_s_; }
    [[nodiscard]] const std::shared_ptr<const TimeZone>& zone() const { return zone_; }
    /// Nothing if the calendar is always open.
    [[nodiscard]] const std::optional<Period>& period() const { return period_; }
    [[nodiscard]] std::optional<Period::Number> period_number() const;
    [[nodiscard]] bool is_open() const { return !period_ || period_->is_open(); }
    /// Infinite unless an evening is open.
    [[nodiscard]] double until_closing_s() const;

    /// A clock that is put back by up to this much repeats nothing. A longer step corrects a clock that was wrong.
    static constexpr int max_step_back_s = hour_s;

private:
    double unix_s_ = 0;
    LocalTime local_ = 0;
    std::shared_ptr<const TimeZone> zone_;
    Calendar calendar_;
    std::optional<Period> period_;
};

}  // namespace limn::show
