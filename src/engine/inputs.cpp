#include "engine/inputs.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "base/limits.hpp"
#include "input/control_messages.hpp"
#include "platform/log.hpp"

namespace limn::engine {

void Inputs::listen(const std::optional<Address>& osc, std::shared_ptr<input::MidiPorts> midi) {
    unbound_osc_ = osc;
    retry_osc();
    if (!midi) return;
    const auto on_events = [this](std::vector<ControlEvent> events) {
        parts_.control.post([this, events = std::move(events)] {
            receive(events);
            parts_.on_change();
        });
    };
    const auto on_ports = [this](Result<std::vector<std::string>> names) {
        parts_.control.post([this, names = std::move(names)] { note_ports(names); });
    };
    midi_watch_.emplace(std::move(midi), input::MidiWatch::Listener{on_events, on_ports});
}

void Inputs::retry_osc() {
    if (!unbound_osc_) return;
    const auto listening = parts_.control.listen_udp(*unbound_osc_, std::bind_front(&Inputs::receive_osc, this));
    osc_state_ = listening ? "nothing has come to " + unbound_osc_->text() : listening.error().message;
    if (listening && was_osc_busy_) log::info("OSC: listening on " + unbound_osc_->text());
    if (!listening && !std::exchange(was_osc_busy_, true))
        log::warning(fmt::format("OSC: {}; the show plays without audio until the port is free", osc_state_));
    if (listening) unbound_osc_.reset();
}

void Inputs::receive_osc(std::string_view packet, std::string_view sender) {
    const auto messages = input::parse_osc(packet);
    if (!messages) {
        warn_of_packet(messages.error(), sender);
        return;
    }
    for (const input::OscMessage& message : *messages) {
        if (const auto taken = audio_.receive(message, parts_.clock()); !taken) warn_of_packet(taken.error(), sender);
        if (message.address == "/audio/meta" && !message.arguments.empty() && !std::exchange(has_heard_meta_, true)) {
            log::info(fmt::format("audio from {}, sampled at {} Hz", sender, message.arguments.front().value_or(0)));
        }
        if (message.address.size() <= limits::knob_name_bytes) {
            receive(input::events_from_osc(message));
        } else {
            warn_of_packet(
                {.message = fmt::format("an address is over the limit of {} bytes", limits::knob_name_bytes)}, sender);
        }
    }
    parts_.on_change();
}

void Inputs::receive(const std::vector<ControlEvent>& events) const {
    for (const ControlEvent& event : events) parts_.on_control(event);
}

void Inputs::note_ports(const Result<std::vector<std::string>>& names) {
    const bool had_ports = midi_.has_ports;
    midi_.has_ports = names && !names->empty();
    midi_.detail = names ? "no MIDI device is plugged in" : names.error().message;
    if (midi_.has_ports) midi_.detail = printable(fmt::format("{}", fmt::join(*names, ", ")), 400);
    if (had_ports || midi_.has_ports) log::info("MIDI: " + midi_.detail);
    if (!had_ports) return;
    parts_.on_ports_changed();
    parts_.on_change();
}

void Inputs::warn_of_packet(const Error& error, std::string_view sender) {
    constexpr std::chrono::seconds quiet_period{10};
    constexpr int max_in_a_period = 5;
    if (const Instant now = parts_.clock(); now - quiet_period_began_ > quiet_period) {
        quiet_period_began_ = now;
        warning_count_ = 0;
    }
    if (warning_count_ == max_in_a_period) return;
    log::warning(fmt::format("OSC packet from {}: {}{}", sender, error.message,
                             ++warning_count_ == max_in_a_period ? " (more are not shown for a while)" : ""));
}

}  // namespace limn::engine
