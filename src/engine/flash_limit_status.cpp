#include "engine/flash_limit_status.hpp"

#include <utility>

#include "platform/log.hpp"

namespace limn::engine {

FlashLimitStatus::FlashLimitStatus(bool is_on) : state_(is_on ? State::idle : State::off) {
    if (!is_on) log::warning(std::string(off_warning));
}

bool FlashLimitStatus::update(std::optional<Instant> limited_at, Instant now) {
    // Long enough to be read, and to span the flashes that pass.
    constexpr std::chrono::seconds shown_for{2};
    // Music can set the limit off in every bar, for three nights.
    constexpr std::chrono::minutes log_period{1};
    if (state_ == State::off) return false;
    const State next = limited_at && now - *limited_at < shown_for ? State::acting : State::idle;
    if (std::exchange(state_, next) == next) return false;
    if (next == State::acting && (!logged_at_ || now - *logged_at_ >= log_period)) {
        logged_at_ = now;
        log::warning(
            "the flash limit is acting: a quarter of the picture or more, or a fixture, would flash over three times a "
            "second");
    }
    return true;
}

}  // namespace limn::engine
