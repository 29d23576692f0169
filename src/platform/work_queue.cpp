#include "platform/work_queue.hpp"

namespace limn {
namespace {

thread_local std::atomic<std::uint64_t>* progress_of_this_thread = nullptr;

}  // namespace

WorkQueue::~WorkQueue() {
    post([this] { closing_ = true; });
    thread_.join();
}

void WorkQueue::post(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    changed_.notify_one();
}

std::uint64_t WorkQueue::pulse() {
    return is_busy_ ? progress_.load() : ++progress_;
}

void WorkQueue::note_progress() {
    if (progress_of_this_thread != nullptr) ++*progress_of_this_thread;
}

void WorkQueue::run() {
    progress_of_this_thread = &progress_;
    while (!closing_) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !jobs_.empty(); });
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        is_busy_ = true;
        job();
        is_busy_ = false;
        ++progress_;
    }
}

}  // namespace limn
