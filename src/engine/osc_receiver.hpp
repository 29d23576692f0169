#pragma once

#include <string>
#include <string_view>

#include "input/audio_feed.hpp"

namespace limn::engine {

/// Turns OSC packets into the audio feed, and tells of bad ones without flooding the log.
class OscReceiver {
public:
    void receive(std::string_view packet, std::string_view sender, Instant now);

    [[nodiscard]] const input::AudioFeed& feed() const { return feed_; }

    /// For the operator, while nothing has been heard.
    std::string state = "OSC is off";

private:
    void complain(const Error& error, std::string_view sender, Instant now);

    input::AudioFeed feed_;
    bool has_heard_meta_ = false;
    Instant quiet_period_began_{};
    int complaints_ = 0;
};

}  // namespace limn::engine
