#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "base/controls.hpp"

namespace limn::show {

/// MIDI learn. It finds the control that an operator moves, and keeps that control's messages from the show until the
/// operator stops learning. All other controls play on.
class ControlLearner {
public:
    /// The connection that is learning.
    using Owner = std::uint64_t;

    /// A wait keeps every new message from the show, so one that is forgotten must end by itself.
    static constexpr std::chrono::seconds max_wait{60};

    struct Status {
        bool operator==(const Status&) const = default;

        /// Counts the waits, from 1.
        std::uint64_t serial = 0;
        bool is_waiting = false;
        /// What was heard in this wait but may be a stray: OSC, which any program can send, DMX, of which a desk
        /// moves many channels at once, and streams.
        std::vector<Control> offered;
        std::optional<Control> learnt;
        /// Whether the learnt control has behaved as a button, and not as a fader. It may change as more is heard.
        bool is_button = false;
    };

    [[nodiscard]] const Status& status() const { return status_; }

    /// Waits for a control, in place of any other wait.
    void arm(Owner owner, Instant now);
    /// Ends the owner's wait, with one of the offered controls or with none. False if that is not on offer.
    bool choose(Owner owner, const std::optional<Control>& control);
    /// Gives the owner's controls back to the show, each once its gesture is over.
    void end(Owner owner, Instant now);

    /// Call it with each message as it was sent. False if the show must not get it.
    [[nodiscard]] bool admits(const ControlEvent& event, Instant now);
    /// Whether a control that was kept from the show is still being learnt, or may yet be.
    [[nodiscard]] bool withholds(const Control& control, Instant now) const;
    void tick(Instant now);

private:
    /// Messages of one control with no long pause between them.
    struct Run {
        Instant first{};
        Instant last{};
    };

    /// What a control has sent since it was first heard in a wait.
    struct Gesture {
        void add(const ControlEvent& event, Instant now);
        [[nodiscard]] bool is_button() const { return was_pressed_as_button && !has_slid; }
        [[nodiscard]] bool is_still_sliding(Instant now) const;

        /// Nothing once it only waits for the gesture to end.
        std::optional<Owner> owner;
        /// When its owner stopped learning.
        Instant ended{};
        Instant last{};
        double value = 0;
        bool was_pressed_as_button = false;
        bool has_slid = false;
    };

    /// Notes a message, and says whether its control has been sending since well before the wait.
    bool note_run(const Control& control, Instant now);
    [[nodiscard]] bool admits_while_waiting(const ControlEvent& event, bool is_stream, Instant now);
    void finish_wait(const std::optional<Control>& learnt);

    Status status_;
    Owner owner_ = 0;
    Instant armed_{};
    std::map<Control, Run> runs_;
    /// Apart, so that a desk's many channels push no other control out. The universes that are received bound it.
    std::map<Control, Run> dmx_runs_;
    /// The offered controls.
    std::map<Control, Gesture> candidates_;
    /// The learnt controls.
    std::map<Control, Gesture> held_;
};

}  // namespace limn::show
