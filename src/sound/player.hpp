#pragma once

#include <mutex>

#include "base/handoff.hpp"
#include "sound/leg_follower.hpp"
#include "sound/output.hpp"

namespace limn::sound {

/// Plays a mix on a chosen device, and opens that again whenever it has gone. One thread calls step(), and any other
/// may put an order and read the status.
class Player {
public:
    struct Order {
        /// With none, the sound fades out and the device is closed.
        std::optional<DeviceChoice> device;
        Mix mix;
    };

    struct Status {
        enum class State : std::uint8_t { closed, opening, playing, failed };

        State state = State::closed;
        /// The device's name, or why it does not play.
        std::string detail;
        /// From putting an order to its leaving the loudspeaker, at the longest. It allows for opening the device.
        std::chrono::nanoseconds lead = std::chrono::milliseconds(350);
        std::array<Trim, 2> trims;
    };

    Player(Connect connect, Clock clock) : connect_(std::move(connect)), clock_(std::move(clock)) {}

    /// Waits briefly for the device, and fills it. False if none is open, and then the caller should do the waiting.
    bool step();
    [[nodiscard]] Status status() const;

    Handoff<Order> order;

private:
    /// An open device.
    struct Stream {
        std::unique_ptr<Output> output;
        DeviceChoice choice;
        Device device;
        /// The list that `device` was last chosen from.
        std::vector<Device> listed;
        Instant written_at{};
        Frames written = 0;
        CardClock clock;
        LegFollower follower;
        /// Set once it is to be closed: the frame after the last that was not silent.
        std::optional<Frames> last_sound;
        /// The longest recent time from mixing a frame to hearing it.
        double latency_s = 0;
    };

    [[nodiscard]] Result<> open(const DeviceChoice& choice);
    /// False once the stream has been closed on purpose.
    [[nodiscard]] Result<bool> play(Stream& stream);
    [[nodiscard]] Result<> check_device(Stream& stream) const;
    [[nodiscard]] Result<> fill(Stream& stream, Frames count) const;
    void publish(Status status);

    Connect connect_;
    Clock clock_;
    Order order_;
    std::optional<Stream> stream_;
    /// The choice that last failed, and when to try it again.
    std::optional<DeviceChoice> failed_;
    Instant retry_at_{};

    mutable std::mutex mutex_;
    Status status_;
};

}  // namespace limn::sound
