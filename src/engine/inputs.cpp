#include "engine/inputs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "input/control_messages.hpp"
#include "input/osc_router.hpp"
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
    input::OscRouter router(addresses_to_match(*messages));
    for (const input::OscMessage& message : *messages) {
        if (message.address == input::listener_fault_address) {
            listener_fault_ = message.texts.empty() ? "" : printable(message.texts.front(), 400);
            continue;
        }
        const bool is_control = message.midi.empty() && message.address.size() <= limits::knob_name_bytes;
        if (is_control && !parts_.admits(input::events_from_osc(message).front())) continue;
        // MIDI has no use for its address, and must not be played twice.
        const auto reached = message.midi.empty() ? router.route(message.address) : std::vector<std::string_view>();
        if (!reached) {
            warn_of_packet(reached.error(), sender);
        } else if (!reached->empty()) {
            input::OscMessage routed = message;
            routed.arguments.resize(std::min(routed.arguments.size(), limits::osc_values));
            for (const std::string_view address : *reached) {
                routed.address = address;
                deliver(routed, sender);
            }
        }
        // Last, so that clients are told of the address as it was sent.
        deliver(message, sender);
    }
    parts_.on_change();
}

std::set<std::string> Inputs::addresses_to_match(const std::vector<input::OscMessage>& messages) const {
    const bool has_pattern = std::ranges::any_of(messages, input::is_osc_pattern, &input::OscMessage::address);
    std::set<std::string> addresses;
    if (has_pattern) addresses.insert(input::AudioFeed::addresses.begin(), input::AudioFeed::addresses.end());
    parts_.each_listened_address([&](const std::string& address) {
        if (has_pattern || input::is_osc_pattern(address)) addresses.insert(address);
    });
    return addresses;
}

void Inputs::deliver(const input::OscMessage& message, std::string_view sender) {
    if (const auto taken = audio_.receive(message, parts_.clock()); !taken) warn_of_packet(taken.error(), sender);
    if (message.address.starts_with("/audio/")) listener_fault_.clear();
    if (message.address == "/audio/meta" && !message.arguments.empty() && !std::exchange(has_heard_meta_, true))
        log::info(fmt::format("audio from {}, sampled at {} Hz", sender, message.arguments.front().value_or(0)));
    if (message.address.size() <= limits::knob_name_bytes) {
        receive(input::events_from_osc(message));
    } else {
        warn_of_packet({.message = fmt::format("an address is over the limit of {} bytes", limits::knob_name_bytes)},
                       sender);
    }
}

void Inputs::receive(const std::vector<ControlEvent>& events) const {
    for (const ControlEvent& event : events) {
        // An OSC message was admitted before it was matched with patterns.
        if (event.control.kind == Control::Kind::osc || parts_.admits(event)) parts_.on_control(event);
    }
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
