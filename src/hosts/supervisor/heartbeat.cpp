#include "hosts/supervisor/heartbeat.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>

namespace limn::hosts {
namespace {

/// A line is dropped if the supervisor has been suspended for so long that the socket is full.
void send_line(std::string_view line) {
    ::send(STDIN_FILENO, line.data(), line.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

}  // namespace

Heartbeat::~Heartbeat() {
    is_closing_ = true;
    thread_.join();
}

void Heartbeat::announce_folder(std::string_view path) {
    if (!path.contains('\n')) send_line(fmt::format("folder {}\n", path));
}

void Heartbeat::announce_ready(std::uint16_t port) {
    send_line(fmt::format("ready {}\n", port));
}

void Heartbeat::announce_leaving() {
    send_line("leaving\n");
}

void Heartbeat::run() {
    constexpr std::chrono::milliseconds beat{50};
    constexpr std::chrono::milliseconds time_to_save{3000};
    while (!is_closing_ && !is_cut_) {
        send_line(fmt::format("frames {}\n", frames.load()));
        pollfd readable{.fd = STDIN_FILENO, .events = POLLIN};
        is_cut_ = ::poll(&readable, 1, beat.count()) > 0;
    }
    for (auto left = time_to_save; !is_closing_; left -= beat) {
        if (left.count() <= 0) std::_Exit(EXIT_SUCCESS);
        std::this_thread::sleep_for(beat);
    }
}

}  // namespace limn::hosts
