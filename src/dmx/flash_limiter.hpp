#pragma once

#include <optional>
#include <span>

#include "base/clock.hpp"
#include "dmx/fixture.hpp"

namespace limn::dmx {

/// Keeps one fixture within three flashes a second, by the rules of render/flash_count.wgsl. A fixture may fill a room
/// however small its place on the canvas is, so it is judged alone: it flashes when a quarter of its pixels do. Light
/// that is within the limit passes unchanged and with no delay.
class FlashLimiter {
public:
    explicit FlashLimiter(std::size_t pixels) : pixels_(pixels) {}

    /// Changes `lights`, which has one for each pixel, to what may be shown at `now`. No channel is left above
    /// `ceiling`, so a blackout is immediate. True if the light was flattened.
    bool limit(std::span<Light> lights, float ceiling, Instant now);

private:
    /// The recent transitions of one quantity of one pixel. A transition is a change of direction that is large enough.
    class Counter {
    public:
        struct Level {
            float value = 0;
            /// A transition counts only if this holds at one of its ends.
            bool qualifies = true;
            float threshold = 0;
        };

        [[nodiscard]] bool would_turn(const Level& level) const;
        /// Whether there have been `count` transitions after `since`. It knows of seven.
        [[nodiscard]] bool has(std::size_t count, Instant since) const { return times_[count - 1] > since; }
        [[nodiscard]] bool is_rising() const { return is_rising_; }
        void step(const Level& level, Instant now);

    private:
        static constexpr Instant never = Instant::min();

        /// Newest first.
        std::array<Instant, 7> times_{never, never, never, never, never, never, never};
        /// Where the last transition began, and how far it has gone.
        float start_ = 0;
        float extreme_ = 0;
        bool extreme_qualifies_ = true;
        bool is_rising_ = false;
    };

    /// One each for luminance and for saturated red.
    using Counters = std::array<Counter, 2>;

    struct Pixel {
        /// Of the light as it was asked for, and as it was shown.
        Counters wanted;
        Counters shown;
        Light shown_light{};
        Instant strobes_until = Instant::min();
        /// Which of `wanted` last made a transition too many.
        std::size_t strobing_counter = 0;
    };

    [[nodiscard]] static std::array<Counter::Level, 2> levels_of(const Light& light);
    /// Counts the wanted light's transitions. True if a flash of a strobe begins with it.
    bool follow_strobe(std::span<const Light> lights, Instant now);
    [[nodiscard]] bool breaks_limit(std::span<const Light> lights, Instant now) const;
    [[nodiscard]] bool is_large(std::size_t count) const { return 4 * count >= pixels_.size(); }

    std::vector<Pixel> pixels_;
    std::optional<Instant> last_;
    bool is_strobing_ = false;
    bool is_in_flash_ = false;
    bool is_flattening_ = false;
    Instant next_flash_ = Instant::min();
};

}  // namespace limn::dmx
