#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>
#include <thread>

namespace limn::hosts {

/// The engine's end of the socket to its supervisor, which is its standard input. It sends lines:
///   frames COUNT    several times a second
///   folder PATH     where the show is
///   ready PORT      once the show is loaded
///   leaving         when it means to stop
/// When anything comes back, or the socket closes, the engine must stop. If it has not in a few seconds, this ends
/// the process, so that no engine outlives its supervisor.
class Heartbeat {
public:
    Heartbeat() = default;
    ~Heartbeat();

    /// For the render thread to count in.
    std::atomic<std::uint64_t> frames = 0;

    static void announce_folder(std::string_view path);
    static void announce_ready(std::uint16_t port);
    static void announce_leaving();
    [[nodiscard]] bool is_cut() const { return is_cut_; }

private:
    void run();

    std::atomic<bool> is_cut_ = false;
    std::atomic<bool> is_closing_ = false;
    std::thread thread_{&Heartbeat::run, this};
};

}  // namespace limn::hosts
