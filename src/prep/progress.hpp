#pragma once

#include <mutex>
#include <string>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "platform/log.hpp"

namespace limn::prep {

/// Counts the steps of long work in the log, once a second. For any thread.
class Progress {
public:
    Progress(std::string what, std::size_t steps) : what_(std::move(what)), steps_(steps) {}

    void step() {
        const std::scoped_lock lock(mutex_);
        ++done_;
        if (steady_now() - last_logged_ < std::chrono::seconds(1)) return;
        last_logged_ = steady_now();
        log::info(fmt::format("{}: {} of {}", what_, done_, steps_));
    }

private:
    std::string what_;
    std::size_t steps_;
    std::mutex mutex_;
    std::size_t done_ = 0;
    Instant last_logged_ = steady_now();
};

}  // namespace limn::prep
