#include "hosts/supervisor/respawning_child.hpp"

#include <algorithm>

#include "platform/log.hpp"
#include "platform/program_path.hpp"

namespace limn::hosts {

void RespawningChild::poll() {
    using namespace std::chrono_literals;
    constexpr std::chrono::seconds longest_pause = 30s;
    const Instant now = steady_now();
    if (!process_ && now < start_) return;
    if (!process_) {
        start_ = now;
        auto started = Process::spawn(program_path(), argv_, Process::Output::shared);
        if (started) process_ = *std::move(started);
    }
    if (process_ && process_->read_line(0ms)) return;

    process_.reset();
    pause_ = now - start_ > longest_pause ? 1s : std::clamp<std::chrono::seconds>(2 * pause_, 1s, longest_pause);
    start_ = now + pause_;
    log::warning(fmt::format("limn {} has ended; restarting it in {} s", argv_.front(), pause_.count()));
}

}  // namespace limn::hosts
