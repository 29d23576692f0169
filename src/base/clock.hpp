#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace limn {

/// Wall time since some fixed moment, never going back.
using Instant = std::chrono::nanoseconds;

/// The engine asks one of these for the time, so that tests can step it. Called from several threads.
using Clock = std::function<Instant()>;

[[nodiscard]] inline Instant steady_now() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

[[nodiscard]] inline double in_seconds(std::chrono::nanoseconds span) {
    return std::chrono::duration<double>(span).count();
}

[[nodiscard]] inline std::chrono::nanoseconds from_seconds(double seconds) {
    return std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds));
}

[[nodiscard]] inline double in_ms(std::chrono::nanoseconds span) {
    return 1000 * in_seconds(span);
}

[[nodiscard]] inline std::int64_t unix_ms() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace limn
