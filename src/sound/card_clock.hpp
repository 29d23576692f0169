#pragma once

#include <array>

#include "base/clock.hpp"
#include "sound/samples.hpp"

namespace limn::sound {

/// A device's report of when one of the frames that it was given leaves the loudspeaker.
struct Timing {
    Frames frame = 0;
    Instant heard_at{};
};

/// Turns a device's jittery reports into a smooth line from frames to time. It takes the median of the last few, so
/// that a late report does nothing, and follows that with a second-order delay-locked loop.
class CardClock {
public:
    void add(const Timing& timing);

    [[nodiscard]] bool is_ready() const { return count_ >= min_reports; }
    [[nodiscard]] Instant heard_at(Frames frame) const;
    /// The card's seconds for each second of the system's.
    [[nodiscard]] double speed() const { return speed_; }

private:
    static constexpr std::size_t min_reports = 5;

    std::array<Timing, 11> reports_{};
    std::size_t count_ = 0;
    /// A point on the line.
    Timing anchor_;
    double speed_ = 1;
};

}  // namespace limn::sound
