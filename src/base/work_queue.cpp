#include "base/work_queue.hpp"

namespace limn {

WorkQueue::~WorkQueue() {
    post([this] { closing_ = true; });
    thread_.join();
}

void WorkQueue::post(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    changed_.notify_one();
}

void WorkQueue::run() {
    while (!closing_) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !jobs_.empty(); });
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
    }
}

}  // namespace limn
