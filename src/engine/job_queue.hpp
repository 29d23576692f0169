#pragma once

#include "platform/event_loop.hpp"
#include "platform/work_queue.hpp"

namespace limn::engine {

/// A thread for slow work whose results go back to the control thread.
class JobQueue : public WorkQueue {
public:
    explicit JobQueue(EventLoop& control) : control_(control) {}

    /// Runs `work` on this queue's thread, and then `finish` with its result on the control thread.
    void run(auto work, auto finish) {
        post([&control = control_, work = std::move(work), finish = std::move(finish)] {
            control.post([finish, result = work()] { finish(result); });
        });
    }

private:
    EventLoop& control_;
};

}  // namespace limn::engine
