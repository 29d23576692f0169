#include "platform/event_loop.hpp"

#include <uv.h>

#include <array>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace limn {

struct EventLoop::State {
    struct Timer {
        std::function<void()> job;
        uv_timer_t handle{};
    };

    struct Socket {
        std::function<void(std::string_view, std::string_view)> receive;
        uv_udp_t handle{};
        std::array<char, 65536> packet{};
    };

    void run_posted() {
        std::unique_lock lock(mutex);
        const auto jobs = std::exchange(posted, {});
        lock.unlock();
        for (const auto& job : jobs) job();
    }

    uv_loop_t loop{};
    uv_async_t wake{};
    std::list<Timer> timers;
    std::list<Socket> sockets;
    std::mutex mutex;
    std::vector<std::function<void()>> posted;
    std::thread thread;
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {
    uv_loop_init(&state_->loop);
    state_->wake.data = state_.get();
    uv_async_init(&state_->loop, &state_->wake,
                  [](uv_async_t* wake) { static_cast<State*>(wake->data)->run_posted(); });
}

EventLoop::~EventLoop() {
    stop();
    uv_walk(&state_->loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&state_->loop, UV_RUN_DEFAULT);
    uv_loop_close(&state_->loop);
}

void EventLoop::every(std::chrono::milliseconds period, std::function<void()> job) {
    State::Timer& timer = state_->timers.emplace_back(std::move(job));
    timer.handle.data = &timer;
    uv_timer_init(&state_->loop, &timer.handle);
    const auto fire = [](uv_timer_t* handle) { static_cast<State::Timer*>(handle->data)->job(); };
    uv_timer_start(&timer.handle, fire, period.count(), period.count());
}

Result<> EventLoop::listen_udp(const Address& address,
                               std::function<void(std::string_view, std::string_view)> receive) {
    State::Socket& socket = state_->sockets.emplace_back(std::move(receive));
    socket.handle.data = &socket;
    uv_udp_init(&state_->loop, &socket.handle);
    if (const int status = uv_udp_bind(&socket.handle, address.raw(), 0); status != 0) {
        return fail(Code::system, "cannot listen on {}: {}", address.text(), uv_strerror(status));
    }
    const auto lend_buffer = [](uv_handle_t* handle, std::size_t, uv_buf_t* buffer) {
        auto& packet = static_cast<State::Socket*>(handle->data)->packet;
        *buffer = uv_buf_init(packet.data(), packet.size());
    };
    const auto on_packet = [](uv_udp_t* handle, ssize_t size, const uv_buf_t* buffer, const sockaddr* sender,
                              unsigned) {
        if (size < 0 || sender == nullptr) return;
        static_cast<State::Socket*>(handle->data)
            ->receive(std::string_view(buffer->base, size), Address(*sender).text());
    };
    uv_udp_recv_start(&socket.handle, lend_buffer, on_packet);
    return {};
}

void EventLoop::start() {
    state_->thread = std::thread([loop = &state_->loop] { uv_run(loop, UV_RUN_DEFAULT); });
}

void EventLoop::post(std::function<void()> job) {
    const std::scoped_lock lock(state_->mutex);
    state_->posted.push_back(std::move(job));
    uv_async_send(&state_->wake);
}

void EventLoop::stop() {
    if (!state_->thread.joinable()) return;
    post([loop = &state_->loop] { uv_stop(loop); });
    state_->thread.join();
}

}  // namespace limn
