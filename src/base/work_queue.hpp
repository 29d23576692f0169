#pragma once

#include <condition_variable>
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

private:
    void run();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> jobs_;
    bool closing_ = false;
    std::thread thread_{&WorkQueue::run, this};
};

}  // namespace limn
