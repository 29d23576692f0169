#pragma once

#include "base/clock.hpp"
#include "pjlink/status.hpp"

namespace limn::pjlink {

/// Decides when one projector is polled and switched. It has no clock and no network, so tests step it by hand.
///
/// While the hours want light, it is switched on whenever it is found off. At their end it is switched off once, and
/// then left to whoever uses it by day. An operator's switch holds until the next opening or closing.
class PowerPolicy {
public:
    /// What outlives a restart of the engine.
    struct Memory {
        bool operator==(const Memory&) const = default;

        /// Whether the hours want light. Nothing if there are no hours.
        std::optional<bool> is_lit;
        /// Whether the projector is to be as `is_lit` says. An operator's switch ends that, and so does reaching off.
        bool follows_hours = false;
        /// Whether somebody had it on when the override began. It is set only while one lasts.
        std::optional<bool> ignores_override;
    };

    /// Call this first, if at all.
    void restore(Memory memory) { memory_ = memory; }

    [[nodiscard]] const Memory& memory() const { return memory_; }
    [[nodiscard]] const Status& status() const { return status_; }
    /// The state that the projector is being brought to, if it is not there yet.
    [[nodiscard]] std::optional<bool> switching_to() const;

    /// `is_overridden` says that an operator has lit the wall outside the hours. That counts as an opening, unless
    /// somebody has the projector on already: its end must not switch that one off under them.
    void set_hours(std::optional<bool> is_lit, bool is_overridden = false);
    /// An operator's switch. It is given up after ten minutes, so that no lamp lights long after they have left.
    void request(bool is_on, Instant now);
    /// Forgets what the projector has said, since its address or password has changed.
    void reconnect();

    /// The poll to make now, if one is due. No other is until its result has been given to `finish_poll`.
    [[nodiscard]] std::optional<Poll> next_poll(Instant now);
    void finish_poll(const PollResult& result, Instant now);

private:
    struct Request {
        bool is_on = false;
        Instant until{};
    };

    [[nodiscard]] std::optional<bool> goal() const;
    [[nodiscard]] std::chrono::nanoseconds poll_period() const;
    void begin_goal();
    void forget_commands();
    void note_progress(const PollResult& result, Instant now);

    Memory memory_;
    std::optional<Request> request_;
    Status status_;
    /// The last poll told nothing of the power.
    bool has_missed_ = false;
    bool is_polling_ = false;
    /// The goal has changed since the last poll began, so that poll's result says nothing of it.
    bool is_goal_new_ = false;
    Instant poll_due_ = Instant::min();

    // These are about the commands that have been sent since the goal was last set or reached.
    int commands_ = 0;
    bool was_accepted_ = false;
    Instant command_due_ = Instant::min();
    /// It is kept between commands, since a poll with no command does not meet it.
    std::optional<Fault> refusal_;
};

}  // namespace limn::pjlink
