#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/limits.hpp"
#include "playout/frame_clock.hpp"

namespace limn::hosts {

/// Decides how one thread serves several displays, so that none holds up the others. wgpu waits for a display with the
/// whole device locked, so a thread for each display would not help. It has no clock, and is for the render thread.
///
/// The fastest displays are in step: each takes every frame with vsync, and together they set the pace. A slower one is
/// offered a frame only when it can take one. One that keeps the thread waiting loses vsync for a while, and if that
/// does not help, it gets no frames for a while. A busy GPU or CPU slows the rest of the frame too, and so never leads
/// to that.
class DisplayPacer {
public:
    using Span = std::chrono::nanoseconds;

    /// What to do with one display in this frame.
    struct Turn {
        bool is_offered = true;
        /// It will be offered none until its penalty ends.
        bool is_left_out = false;
        bool has_vsync = true;
        /// The frame must not be begun before this.
        Instant not_before{};
        /// How long to wait for a Wayland compositor's callback. Nothing means the usual time.
        std::optional<Span> callback_timeout;
        /// Wait for the GPU before timing the acquire and the present, so that a heavy frame is not blamed on the
        /// display.
        bool excludes_gpu = false;
    };

    /// Call it once in each frame for each output. `refresh` is the period of its display.
    [[nodiscard]] Turn turn(std::size_t slot, Span refresh, Instant now);
    /// Follows each turn that was offered. `waited` is the time spent in acquiring and presenting.
    void note(std::size_t slot, bool was_shown, Span waited, Instant now);
    /// For an output that has another display, or none: a penalty is not handed on.
    void forget(std::size_t slot) { displays_.at(slot) = {}; }

    /// The refresh period of the displays that set the pace. Nothing while none is showing.
    [[nodiscard]] std::optional<Span> period() const { return period_without(displays_.size()); }

private:
    enum class Penalty : std::uint8_t { none, no_vsync, no_frames };

    struct State {
        Span refresh{};
        bool is_showing = false;
        /// The count of all turns at its last, which tells an output that has been removed.
        std::uint64_t last_turn = 0;

        /// For a slower display: evens out the times of frames, and says when it can take the next.
        playout::FrameClock clock{Span(1)};
        Instant due{};

        /// For a display in step: the frames since it joined, and when the levelling of the queues began.
        int frames_in_step = 0;
        Instant levelling_from{};

        /// When its last turn ended, and how long it waited in that.
        Instant noted_at{};
        Span waited{};
        /// The total wait of the latest frames, as long as each of them was late.
        Span held_up{};
        /// How many of those frames were timed without the GPU.
        int proven_late_frames = 0;
        Penalty penalty = Penalty::none;
        Instant penalty_until{};
        /// It doubles with each penalty, since each new try may hold up the others again.
        Span next_penalty{};
    };

    /// `frame_time` is the time since its turn before.
    [[nodiscard]] bool is_late(const State& display, Span frame_time) const;
    [[nodiscard]] bool sets_pace(const State& display) const;
    [[nodiscard]] std::optional<Span> period_without(std::size_t slot) const;
    [[nodiscard]] bool is_first_in_step(std::size_t slot, Span period) const;
    [[nodiscard]] static bool take_slower_turn(State& display, Span period, Instant now);
    static void penalise(State& display, Instant now);

    std::array<State, limits::outputs> displays_{};
    std::uint64_t turns_ = 0;
};

}  // namespace limn::hosts
