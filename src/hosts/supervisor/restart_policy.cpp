#include "hosts/supervisor/restart_policy.hpp"

#include <algorithm>

namespace limn::hosts {

RestartPolicy::Restart RestartPolicy::after_death(Instant now, bool was_crash) {
    using namespace std::chrono_literals;
    constexpr std::chrono::milliseconds max_delay = 10s;
    constexpr std::size_t crashes_for_a_look = 3;
    for (auto* times : {&deaths_, &crashes_}) std::erase_if(*times, [&](Instant then) { return now - then > memory; });

    Restart restart;
    if (!deaths_.empty())
        restart.delay = std::min(250ms * (1 << std::min<std::size_t>(deaths_.size() - 1, 8)), max_delay);
    deaths_.push_back(now);
    if (!was_crash) return restart;

    restart.kind = show::StartKind::after_crash;
    crashes_.push_back(now);
    crashes_of_this_look_ = std::min(crashes_of_this_look_ + 1, crashes_.size());
    if (crashes_of_this_look_ == crashes_for_a_look) {
        crashes_of_this_look_ = 0;
        restart.kind =
            crashes_.size() < 2 * crashes_for_a_look ? show::StartKind::fall_back : show::StartKind::last_resort;
    }
    return restart;
}

}  // namespace limn::hosts
