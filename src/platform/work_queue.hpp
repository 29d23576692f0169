#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace limn {

/// A thread that runs jobs in the order that they were posted. It finishes them all before it is destroyed.
class WorkQueue {
public:
    WorkQueue() = default;
    ~WorkQueue();

    void post(std::function<void()> job);

    /// A count for a watchdog, which rises at each call unless a job is stuck. For any thread.
    [[nodiscard]] std::uint64_t pulse();
    /// Tells the queue that runs this thread, if any, that its long job is not stuck.
    static void note_progress();

private:
    void run();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> jobs_;
    bool closing_ = false;
    std::atomic<bool> is_busy_ = false;
    std::atomic<std::uint64_t> progress_ = 0;
    std::thread thread_{&WorkQueue::run, this};
};

}  // namespace limn
