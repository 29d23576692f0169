#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/clock.hpp"

namespace limn::playout {

/// Turns the uneven times at which frames are begun into the even times at which a display shows them.
class FrameClock {
public:
    explicit FrameClock(std::chrono::nanoseconds refresh) : refresh_(refresh) {}

    [[nodiscard]] std::chrono::nanoseconds refresh() const { return refresh_; }

    /// The refresh that is nearest to `estimate`. It never goes back.
    [[nodiscard]] Instant shown_at(Instant estimate) {
        const Instant last = last_.value_or(estimate);
        const double refreshes = in_seconds(estimate - last) / in_seconds(refresh_);
        // The next refresh is favoured, so that jitter half way between two does not make frames skip and repeat.
        const std::int64_t steps =
            std::abs(refreshes - 1) < 0.75 ? 1 : std::max<std::int64_t>(std::llround(refreshes), 0);
        return last_.emplace(last + (steps * refresh_));
    }

private:
    std::chrono::nanoseconds refresh_;
    std::optional<Instant> last_;
};

}  // namespace limn::playout
