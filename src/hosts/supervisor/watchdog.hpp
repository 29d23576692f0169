#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace limn::hosts {

/// Tells from its lifeline whether an engine has hung. It does nothing but change its own state.
class Watchdog {
public:
    static constexpr std::chrono::seconds longest_silence{3};
    static constexpr std::chrono::seconds longest_stall{6};
    static constexpr std::chrono::seconds longest_start{60};

    void hear(std::uint64_t frames);
    /// What is wrong, if anything, once this much more time has passed.
    [[nodiscard]] std::optional<std::string_view> wait(std::chrono::nanoseconds passed);

private:
    std::optional<std::uint64_t> frames_;
    std::chrono::nanoseconds silence_{};
    std::chrono::nanoseconds stall_{};
};

}  // namespace limn::hosts
