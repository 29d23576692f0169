#pragma once

#include <map>

#include "playout/frame_capture.hpp"

namespace limn::control {

/// Sends each client that asks a run of JPEGs, no faster than it takes them. For the control thread.
class PreviewStreams {
public:
    struct Settings {
        /// Its `deliver` is not used.
        playout::FrameCapture::CaptureRequest request;
        std::chrono::nanoseconds period{};
        /// Must not wait.
        std::function<void(std::string)> send;
    };

    explicit PreviewStreams(playout::FrameCapture& frame_capture) : frame_capture_(frame_capture) {}

    /// Replaces the client's stream, or with nothing ends it.
    void set(std::uint64_t client, std::optional<Settings> settings);
    /// The client has shown one more picture.
    void acknowledge(std::uint64_t client);
    void tick(Instant now);

private:
    struct Stream {
        Settings settings;
        Instant due{};
        /// With those that are still being made.
        int unanswered = 0;
    };

    playout::FrameCapture& frame_capture_;
    std::map<std::uint64_t, std::shared_ptr<Stream>> streams_;
};

}  // namespace limn::control
