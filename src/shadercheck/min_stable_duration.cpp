#include "shadercheck/min_stable_duration.hpp"

#include <algorithm>
#include <vector>

namespace limn::shadercheck {

Result<std::chrono::nanoseconds> min_stable_duration(const std::function<Result<std::chrono::nanoseconds>()>& time_once,
                                                     std::chrono::nanoseconds negligible) {
    constexpr std::size_t agreeing_runs = 3;
    constexpr double agreement = 1.1;
    constexpr std::size_t max_runs = 32;
    constexpr std::chrono::milliseconds timeout{500};

    std::vector<std::chrono::nanoseconds> times;
    std::chrono::nanoseconds spent{};
    while (times.size() < max_runs && (times.size() < 2 || spent < timeout)) {
        spent += times.emplace_back(LIMN_TRY(time_once()));
        std::ranges::sort(times);
        if (times.size() < agreeing_runs) continue;
        if (times.front() <= negligible || times[agreeing_runs - 1] <= times.front() * agreement) break;
    }
    return times.front();
}

}  // namespace limn::shadercheck
