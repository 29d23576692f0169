#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "platform/log.hpp"

namespace limn::prep {

/// Counts the steps of long work, and reports them to the listener. With none, it logs them once a second.
/// For any thread.
class Progress {
public:
    struct Status {
        enum class Phase : std::uint8_t { working, ended, saving };

        Phase phase = Phase::working;
        std::string_view task;
        std::size_t done = 0;
        std::size_t total = 0;
    };
    /// It is called on the threads that do the work, one call at a time.
    using Listener = std::function<void(const Status&)>;

    Progress(std::string what, std::size_t steps);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// A count of 0 only says that the work is not stuck.
    void step(std::size_t count = 1);

    /// Call this before the first write to the user's files. From then on, neither Ctrl+C nor a cancel cuts the work
    /// short, so that nothing is left half made.
    static void saving();
    /// Call this before any work has begun.
    static void set_listener(Listener listener);

private:
    std::string what_;
    std::size_t steps_;
    std::mutex mutex_;
    std::size_t done_ = 0;
    Instant last_reported_ = steady_now();
};

}  // namespace limn::prep
