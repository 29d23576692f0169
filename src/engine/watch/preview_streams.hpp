#pragma once

#include <map>

#include "engine/watch/camera.hpp"

namespace limn::engine {

/// Sends each client that asks a run of JPEGs, no faster than it takes them. For the control thread.
class PreviewStreams {
public:
    struct Wish {
        /// Its `deliver` is not used.
        Camera::Shot shot;
        std::chrono::nanoseconds period{};
        /// Must not wait.
        std::function<void(std::string)> send;
    };

    explicit PreviewStreams(Camera& camera) : camera_(camera) {}

    /// Replaces the client's stream, or with nothing ends it.
    void set(std::uint64_t client, std::optional<Wish> wish);
    /// The client has shown one more picture.
    void acknowledge(std::uint64_t client);
    void tick(Instant now);

private:
    struct Stream {
        Wish wish;
        Instant due{};
        /// With those that are still being made.
        int unanswered = 0;
    };

    Camera& camera_;
    std::map<std::uint64_t, std::shared_ptr<Stream>> streams_;
};

}  // namespace limn::engine
