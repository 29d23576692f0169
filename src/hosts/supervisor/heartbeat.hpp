#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string_view>
#include <thread>

#include "hosts/supervisor/engine_args.hpp"

namespace limn::hosts {

/// One count for each of the engine's workers, in the order of Engine::Worker. Each rises unless that worker is stuck.
using Pulses = std::array<std::uint64_t, 4>;

/// The engine's end of the socket to its supervisor, which is its standard input. It sends lines:
///   frames COUNT        several times a second
///   pulses COUNT...     with each of those, once the GPU is open and the workers run
///   folder PATH         where the show is
///   ready PORT          once the show is loaded
///   shared 0|1          when the user opens the port to the network, or closes it
///   display             when the user has chosen a display in this show's app
///   claims TEXT         whenever the outputs' displays change; see claims_text
///   problem TEXT        one line of why it cannot start
///   leaving             when it means to stop
/// Two lines can come back:
///   raise CONNECTOR     the supervisor's backdrop has covered the show's window there
///   stop                which the socket's closing also means
/// If the engine has not stopped in a few seconds, this ends the process, so that no engine outlives its supervisor.
class Heartbeat {
public:
    Heartbeat() = default;
    ~Heartbeat();

    /// The render thread counts its frames in this.
    std::atomic<std::uint64_t> frames = 0;

    /// `read` is called on the heartbeat's own thread, until it is replaced with an empty one.
    void set_pulse_source(std::function<Pulses()> read);

    static void announce_folder(std::string_view path);
    static void announce_ready(std::uint16_t port);
    static void announce_shared(bool is_shared);
    static void announce_display_chosen();
    static void announce_claims(std::span<const ClaimedDisplay> claims);
    static void announce_problems(std::string_view lines);
    static void announce_leaving();
    /// Unless an engine says so, its supervisor ends the lights when the show stops.
    static void announce_lights_ended();
    [[nodiscard]] bool is_told_to_stop() const { return is_told_to_stop_; }
    /// The connectors that have been named since this was last asked.
    [[nodiscard]] std::vector<std::string> take_raised();

private:
    void run();

    std::mutex mutex_;
    std::function<Pulses()> read_pulses_;
    std::vector<std::string> raised_;
    std::atomic<bool> is_told_to_stop_ = false;
    std::atomic<bool> is_closing_ = false;
    std::thread thread_{&Heartbeat::run, this};
};

}  // namespace limn::hosts
