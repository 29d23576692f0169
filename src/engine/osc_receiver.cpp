#include "engine/osc_receiver.hpp"

#include "base/log.hpp"

namespace limn::engine {

void OscReceiver::receive(std::string_view packet, std::string_view sender, Instant now) {
    const auto messages = input::parse_osc(packet);
    if (!messages) {
        complain(messages.error(), sender, now);
        return;
    }
    for (const input::OscMessage& message : *messages) {
        if (const auto taken = feed_.receive(message, now); !taken) complain(taken.error(), sender, now);
        if (message.address == "/audio/meta" && !message.arguments.empty() && !std::exchange(has_heard_meta_, true)) {
            log::info(fmt::format("audio from {}, sampled at {} Hz", sender, message.arguments.front().value_or(0)));
        }
    }
}

void OscReceiver::complain(const Error& error, std::string_view sender, Instant now) {
    constexpr std::chrono::seconds quiet_period{10};
    constexpr int most_in_a_period = 5;
    if (now - quiet_period_began_ > quiet_period) {
        quiet_period_began_ = now;
        complaints_ = 0;
    }
    if (complaints_ == most_in_a_period) return;
    log::warning(fmt::format("OSC packet from {}: {}{}", sender, error.message,
                             ++complaints_ == most_in_a_period ? " (more are not shown for a while)" : ""));
}

}  // namespace limn::engine
