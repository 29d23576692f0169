#include "hosts/supervisor/restart_policy.hpp"

#include <algorithm>

namespace limn::hosts {

RestartPolicy::Restart RestartPolicy::after_death(Instant now) {
    using namespace std::chrono_literals;
    constexpr std::chrono::milliseconds longest_delay = 10s;
    constexpr std::size_t deaths_for_a_look = 3;
    while (!deaths_.empty() && now - deaths_.front() > memory) deaths_.pop_front();

    Restart restart;
    if (!deaths_.empty())
        restart.delay = std::min(250ms * (1 << std::min<std::size_t>(deaths_.size() - 1, 8)), longest_delay);
    deaths_.push_back(now);
    deaths_of_this_look_ = std::min(deaths_of_this_look_ + 1, deaths_.size());
    if (deaths_of_this_look_ == deaths_for_a_look) {
        deaths_of_this_look_ = 0;
        restart.kind =
            deaths_.size() < 2 * deaths_for_a_look ? engine::StartKind::fall_back : engine::StartKind::last_resort;
    }
    return restart;
}

}  // namespace limn::hosts
