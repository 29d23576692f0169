#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "input/audio_feed.hpp"
#include "input/midi_watch.hpp"
#include "platform/event_loop.hpp"

namespace limn::engine {

/// All that comes in by OSC and MIDI. It reports bad packets without flooding the log. For the control thread.
class Inputs {
public:
    struct Parts {
        EventLoop& control;
        Clock clock;
        /// Is asked once about each message, as it was sent. One that it refuses reaches nothing.
        std::function<bool(const ControlEvent&)> admits;
        std::function<void(const ControlEvent&)> on_control;
        /// Calls its argument with each OSC address that a cue or a driver names.
        std::function<void(const std::function<void(const std::string&)>&)> each_listened_address;
        /// A MIDI device has come or gone, so no note may stay held.
        std::function<void()> on_ports_changed;
        /// Called after each packet, and after each of the above.
        std::function<void()> on_change;
    };
    struct MidiStatus {
        bool has_ports = false;
        std::string detail = "MIDI is off";
    };

    explicit Inputs(Parts parts) : parts_(std::move(parts)) {}

    /// Before the control thread starts. Either may be missing.
    void listen(const std::optional<Address>& osc, std::shared_ptr<input::MidiPorts> midi);

    /// Tries a busy OSC port again. Call it now and then.
    void retry_osc();

    [[nodiscard]] const input::AudioFeed& audio() const { return audio_; }

    /// For the operator, while nothing has been heard.
    [[nodiscard]] const std::string& osc_state() const { return osc_state_; }
    /// Why `limn listen` hears nothing, from when it says so until audio comes again. Otherwise empty.
    [[nodiscard]] const std::string& listener_fault() const { return listener_fault_; }
    [[nodiscard]] const MidiStatus& midi() const { return midi_; }

private:
    void receive_osc(std::string_view packet, std::string_view sender);
    /// What the messages of a packet must be matched with.
    [[nodiscard]] std::set<std::string> addresses_to_match(const std::vector<input::OscMessage>& messages) const;
    void deliver(const input::OscMessage& message, std::string_view sender);
    void receive(const std::vector<ControlEvent>& events) const;
    void note_ports(const Result<std::vector<std::string>>& names);
    void warn_of_packet(const Error& error, std::string_view sender);

    Parts parts_;
    input::AudioFeed audio_;
    std::optional<Address> unbound_osc_;
    bool was_osc_busy_ = false;
    std::string osc_state_ = "OSC is off";
    std::string listener_fault_;
    MidiStatus midi_;
    bool has_heard_meta_ = false;
    Instant quiet_period_began_{};
    int warning_count_ = 0;
    std::optional<input::MidiWatch> midi_watch_;
};

}  // namespace limn::engine
