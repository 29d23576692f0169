#include "dmx/flash_limiter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limn::dmx {
namespace {

/// A seventh transition in a second is one too many. A strobe is judged more strictly, so that it does not hover at the
/// edge, and so that the sender's own rate cannot bring its flashes too close.
constexpr std::size_t allowed_transitions = 6;
constexpr std::chrono::milliseconds flash_window{990};
constexpr std::chrono::milliseconds flash_window_while_strobing{1100};
/// How long a pixel still counts as strobing after a transition that was one too many.
constexpr std::chrono::milliseconds strobe_memory{350};
/// The time constant with which flattened light follows the picture.
constexpr double flatten_s = 1;

}  // namespace

// A transition is counted at 90% of the threshold, and dated again at 110%. So no count of the rounded levels can find
// more of them, or find them closer together.
bool FlashLimiter::Counter::would_turn(const Level& level) const {
    const float back = is_rising_ ? extreme_ - level.value : level.value - extreme_;
    return back >= 0.9F * level.threshold && (level.qualifies || extreme_qualifies_);
}

void FlashLimiter::Counter::step(const Level& level, Instant now) {
    const auto is_sure = [&](float value) { return std::abs(value - start_) >= 1.1F * level.threshold; };
    if (would_turn(level)) {
        std::ranges::rotate(times_, times_.end() - 1);
        times_[0] = now;
        start_ = extreme_;
        is_rising_ = !is_rising_;
    } else if (is_rising_ ? level.value < extreme_ : level.value > extreme_) {
        return;
    } else if (!is_sure(extreme_) && is_sure(level.value)) {
        times_[0] = now;
    }
    extreme_ = level.value;
    extreme_qualifies_ = level.qualifies;
}

std::array<FlashLimiter::Counter::Level, 2> FlashLimiter::levels_of(const Light& light) {
    const auto [red, green, blue] = light;
    return {{{luminance(light), luminance(light) < 0.81F, 0.1F},
             {std::max(red - green - blue, 0.0F), red > 0.79F * (red + green + blue), 20.0F / 320}}};
}

bool FlashLimiter::follow_strobe(std::span<const Light> lights, Instant now) {
    std::size_t strobing = 0;
    std::size_t rising = 0;
    for (std::size_t index = 0; index < pixels_.size(); ++index) {
        Pixel& pixel = pixels_[index];
        const auto levels = levels_of(lights[index]);
        for (std::size_t kind = 0; kind < levels.size(); ++kind) {
            Counter& counter = pixel.wanted[kind];
            if (counter.would_turn(levels[kind]) && counter.has(allowed_transitions, now - flash_window)) {
                pixel.strobes_until = now + strobe_memory;
                pixel.strobing_counter = kind;
            }
            counter.step(levels[kind], now);
        }
        if (now >= pixel.strobes_until) continue;
        ++strobing;
        rising += pixel.wanted[pixel.strobing_counter].is_rising() ? 1 : 0;
    }
    is_strobing_ = is_large(strobing);
    const bool begins = is_strobing_ && !is_in_flash_ && 3 * rising > 2 * strobing;
    is_in_flash_ = begins || (is_in_flash_ && 3 * rising > strobing);
    return begins;
}

bool FlashLimiter::breaks_limit(std::span<const Light> lights, Instant now) const {
    const Instant since = now - (is_strobing_ ? flash_window_while_strobing : flash_window);
    std::size_t past_limit = 0;
    bool is_any_turning = false;
    for (std::size_t index = 0; index < pixels_.size(); ++index) {
        const auto levels = levels_of(lights[index]);
        bool is_past = false;
        for (std::size_t kind = 0; kind < levels.size(); ++kind) {
            const Counter& counter = pixels_[index].shown[kind];
            const bool is_turning = counter.has(allowed_transitions, since) && counter.would_turn(levels[kind]);
            is_any_turning = is_any_turning || is_turning;
            is_past = is_past || is_turning || counter.has(allowed_transitions + 1, since);
        }
        past_limit += is_past ? 1 : 0;
    }
    return is_any_turning && is_large(past_limit);
}

// Of a strobe, whole flashes pass, evenly spaced and on its beat. Between them the light follows the picture slowly,
// and stands still if even that would break the limit.
bool FlashLimiter::limit(std::span<Light> lights, float ceiling, Instant now) {
    const double seconds = in_seconds(now - std::exchange(last_, now).value_or(now));
    const bool flash_begins = follow_strobe(lights, now);
    const bool is_between_flashes = is_strobing_ && (flash_begins ? now < next_flash_ : is_flattening_);
    is_flattening_ = is_between_flashes || breaks_limit(lights, now);
    if (flash_begins && !is_flattening_) next_flash_ = now + (flash_window_while_strobing / 3);

    const auto flatten = [&](float step) {
        for (std::size_t index = 0; index < pixels_.size(); ++index) {
            std::ranges::transform(pixels_[index].shown_light, lights[index], lights[index].begin(),
                                   [&](float from, float to) { return std::min(std::lerp(from, to, step), ceiling); });
        }
    };
    if (is_flattening_) {
        flatten(static_cast<float>(1 - std::exp(-seconds / flatten_s)));
        if (breaks_limit(lights, now)) flatten(0);
    }
    for (std::size_t index = 0; index < pixels_.size(); ++index) {
        const auto levels = levels_of(lights[index]);
        for (std::size_t kind = 0; kind < levels.size(); ++kind) pixels_[index].shown[kind].step(levels[kind], now);
        pixels_[index].shown_light = lights[index];
    }
    return is_flattening_;
}

}  // namespace limn::dmx
