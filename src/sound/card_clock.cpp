#include "sound/card_clock.hpp"

#include <algorithm>
#include <span>

namespace limn::sound {

Instant CardClock::heard_at(Frames frame) const {
    return anchor_.heard_at + from_seconds(seconds_in(frame - anchor_.frame) / speed_);
}

void CardClock::add(const Timing& timing) {
    // In radians a second. A card that is 0.1% off is followed within 2 ms.
    constexpr double bandwidth = 0.25;
    // More than this is no drift: the device has stalled, or its latency has changed.
    constexpr double max_error_s = 0.012;
    constexpr double max_drift = 0.005;
    if (count_ == 0) anchor_ = timing;
    reports_[count_++ % reports_.size()] = timing;

    std::array<double, std::tuple_size_v<decltype(reports_)>> storage{};
    const std::span errors = std::span(storage).first(std::min(count_, storage.size()));
    for (std::size_t index = 0; index < errors.size(); ++index)
        errors[index] = in_seconds(reports_[index].heard_at - heard_at(reports_[index].frame));
    std::ranges::sort(errors);
    const double error_s = errors[errors.size() / 2];

    const double elapsed_s = std::clamp(seconds_in(timing.frame - anchor_.frame), 0.0, 1.0);
    const bool steps = count_ <= min_reports || std::abs(error_s) > max_error_s;
    const double share = steps ? 1 : 2 * bandwidth * elapsed_s;
    anchor_ = {timing.frame, heard_at(timing.frame) + from_seconds(share * error_s)};
    if (!steps)
        speed_ = std::clamp(speed_ - (bandwidth * bandwidth * elapsed_s * error_s), 1 - max_drift, 1 + max_drift);
}

}  // namespace limn::sound
