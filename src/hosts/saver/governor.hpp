#pragma once

#include "base/clock.hpp"

namespace limn::hosts {

/// Chooses the saver's resolution from the times between its frames: lower while they come late, and higher again, ever
/// more warily, once they do not.
class Governor {
public:
    explicit Governor(std::chrono::nanoseconds period);

    void note_frame(std::chrono::nanoseconds since_last);
    /// Of each side, from 1 down to a quarter.
    [[nodiscard]] double scale() const;

private:
    void adjust_scale();

    std::chrono::nanoseconds late_after_;
    int step_ = 0;

    /// The frames since the scale was last reviewed.
    int frames_ = 0;
    std::chrono::nanoseconds watched_{};

    std::chrono::nanoseconds on_time_for_{};
    std::chrono::nanoseconds wait_to_rise_ = std::chrono::seconds(5);
    bool has_risen_ = false;
};

}  // namespace limn::hosts
