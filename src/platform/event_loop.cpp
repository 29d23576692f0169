#include "platform/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <array>
#include <cstring>
#include <list>
#include <thread>

#include "platform/network.hpp"

namespace limn {

namespace asio = boost::asio;
using asio::ip::udp;

struct EventLoop::State {
    struct RepeatingTimer {
        void wait() {
            timer.expires_after(period);
            timer.async_wait([this](const boost::system::error_code& cancelled) {
                if (cancelled) return;
                // The next period starts first, so that the job's own duration does not lengthen it.
                wait();
                job();
            });
        }

        asio::steady_timer timer;
        std::chrono::milliseconds period;
        std::function<void()> job;
    };

    struct UdpReceiver {
        void wait() {
            socket.async_wait(udp::socket::wait_read, [this](const boost::system::error_code& cancelled) {
                if (cancelled) return;
                read_packets();
                wait();
            });
        }

        /// Reads a bounded batch, so that a flood of packets cannot starve timers and posted jobs.
        void read_packets() {
            constexpr int max_batch = 32;
            for (int count = 0; count < max_batch; ++count) {
                udp::endpoint sender;
                boost::system::error_code problem;
                const std::size_t size = socket.receive_from(asio::buffer(packet), sender, 0, problem);
                if (problem) return;
                receive({packet.data(), size}, Address(*sender.data()).text());
            }
        }

        udp::socket socket;
        std::function<void(std::string_view, std::string_view)> receive;
        std::array<char, 65536> packet{};
    };

    asio::io_context context;
    asio::executor_work_guard<asio::io_context::executor_type> keep_running{context.get_executor()};
    std::list<RepeatingTimer> timers;
    std::list<UdpReceiver> receivers;
    std::thread thread;
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {}

// NOLINTNEXTLINE(bugprone-exception-escape): only a failed join throws, and nothing could go on after it.
EventLoop::~EventLoop() {
    stop();
}

void EventLoop::every(std::chrono::milliseconds period, std::function<void()> job) {
    state_->timers.emplace_back(asio::steady_timer(state_->context), period, std::move(job)).wait();
}

Result<> EventLoop::listen_udp(const Address& address,
                               std::function<void(std::string_view, std::string_view)> receive) {
    udp::endpoint endpoint;
    std::memcpy(endpoint.data(), address.raw(), address.raw_size());
    try {
        udp::socket socket(state_->context, endpoint);
        close_on_exec(socket.native_handle());
        socket.non_blocking(true);
        state_->receivers.emplace_back(std::move(socket), std::move(receive)).wait();
    } catch (const boost::system::system_error& problem) {
        return fail(Code::system, "cannot listen on {}: {}", address.text(), problem.code().message());
    }
    return {};
}

void EventLoop::start() {
    state_->thread = std::thread([&context = state_->context] { context.run(); });
}

void EventLoop::post(std::function<void()> job) {
    asio::post(state_->context, std::move(job));
}

void EventLoop::stop() {
    if (!state_->thread.joinable()) return;
    post([&context = state_->context] { context.stop(); });
    state_->thread.join();
}

}  // namespace limn
