#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "platform/address.hpp"

namespace limn {

/// The control thread. Whatever is posted, timed or received runs on it, one thing at a time.
class EventLoop {
public:
    EventLoop();
    ~EventLoop();

    /// Call this only before start().
    void every(std::chrono::milliseconds period, std::function<void()> job);
    /// Call this before start(), or on the loop's own thread. A failure leaves nothing behind, so it may be retried.
    [[nodiscard]] Result<> listen_udp(const Address& address,
                                      std::function<void(std::string_view packet, std::string_view sender)> receive);

    void start();
    /// Any thread may call this. What is posted after stop() never runs.
    void post(std::function<void()> job);
    /// Runs what has been posted, and waits for the thread to end.
    void stop();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace limn
