#include "hosts/supervisor/heartbeat.hpp"

#include <fmt/ranges.h>

#include <cstdlib>
#include <utility>

#include "base/text.hpp"
#include "platform/this_process.hpp"

namespace limn::hosts {
namespace {

/// A line is dropped if the supervisor has been suspended for so long that the socket is full.
void send_line(std::string_view line) {
    std::ignore = send_to_parent(line);
}

std::string pulse_line(const Pulses& pulses) {
    return fmt::format("pulses {}\n", fmt::join(pulses, " "));
}

}  // namespace

Heartbeat::~Heartbeat() {
    is_closing_ = true;
    thread_.join();
}

void Heartbeat::set_pulse_source(std::function<Pulses()> read) {
    const std::scoped_lock lock(mutex_);
    read_pulses_ = std::move(read);
    // The first goes at once, since it tells the supervisor that looks are being loaded.
    if (read_pulses_) send_line(pulse_line(read_pulses_()));
}

void Heartbeat::announce_folder(std::string_view path) {
    if (!path.contains('\n')) send_line(fmt::format("folder {}\n", path));
}

void Heartbeat::announce_ready(std::uint16_t port) {
    send_line(fmt::format("ready {}\n", port));
}

void Heartbeat::announce_shared(bool is_shared) {
    send_line(fmt::format("shared {:d}\n", is_shared));
}

void Heartbeat::announce_display_chosen() {
    send_line("display\n");
}

void Heartbeat::announce_claims(std::span<const ClaimedDisplay> claims) {
    send_line(fmt::format("claims {}\n", claims_text(claims)));
}

void Heartbeat::announce_problems(std::string_view lines) {
    for (const std::string_view line : lines_of(lines)) send_line(fmt::format("problem {}\n", line));
}

void Heartbeat::announce_leaving() {
    send_line("leaving\n");
}

void Heartbeat::announce_lights_ended() {
    send_line("lights ended\n");
}

std::vector<std::string> Heartbeat::take_raised() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(raised_, {});
}

void Heartbeat::run() {
    constexpr std::chrono::milliseconds period{50};
    constexpr std::chrono::milliseconds time_to_save{3000};
    while (!is_closing_ && !is_told_to_stop_) {
        std::string lines = fmt::format("frames {}\n", frames.load());
        if (const std::scoped_lock lock(mutex_); read_pulses_) lines += pulse_line(read_pulses_());
        send_line(lines);
        if (!parent_has_spoken(period)) continue;
        const std::string line = read_line_from_parent();
        if (constexpr std::string_view word = "raise "; line.starts_with(word)) {
            const std::scoped_lock lock(mutex_);
            raised_.push_back(line.substr(word.size()));
        } else {
            is_told_to_stop_ = true;
        }
    }
    for (auto left = time_to_save; !is_closing_; left -= period) {
        if (left.count() <= 0) std::_Exit(EXIT_SUCCESS);
        std::this_thread::sleep_for(period);
    }
}

}  // namespace limn::hosts
