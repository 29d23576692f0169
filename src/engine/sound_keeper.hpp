#pragma once

#include <thread>

#include "engine/job_queue.hpp"
#include "show/show.hpp"
#include "sound/player.hpp"
#include "sound/sound_cache.hpp"

namespace limn::engine {

/// How an engine reaches the system's sound.
struct SoundOptions {
    /// Without it, nothing is played aloud.
    sound::Connect connect;
    /// Is called a few times a second, off the control thread.
    std::function<sound::Routing()> routing = [] { return sound::Routing(); };
};

/// Plays live's sound and design's, each on its device, and keeps their clocks in step with it. For the control thread.
class SoundKeeper {
public:
    struct Parts {
        show::Show& show;
        EventLoop& control;
        SoundOptions options;
        OpenSound open_sound;
        /// What the `audio.*` drivers hear now.
        std::function<Audio()> audio;
    };

    explicit SoundKeeper(Parts parts);
    /// Fades the sound out, and waits until that has been heard.
    ~SoundKeeper();

    /// Call it every few milliseconds.
    void tick();

    /// Its state is `closed` while that side has nothing to play, or no device is chosen for it.
    [[nodiscard]] sound::Player::Status status(show::Side side) const;
    /// Whether live has sound, but the operator has chosen no output.
    [[nodiscard]] bool is_switched_off() const { return is_switched_off_; }

    /// Mixes a stretch of design's sound. `on_mixed` is called on the thread that did so, and not on this one.
    void mix_design(sound::Frames from, sound::Frames count, std::function<void(std::span<const float>)> on_mixed);

private:
    struct Route {
        explicit Route(const sound::Connect& connect) : player(connect, steady_now) {}

        sound::Player player;
        /// Started when there is first something to play.
        std::thread thread;
        std::atomic<bool> is_stopping = false;
        bool has_device = false;
        /// The device stays open for a moment between two looks with sound.
        Instant needed_until{};
        /// The last status that was logged.
        std::string logged;
    };

    [[nodiscard]] std::shared_ptr<const sound::LegSound> sound_of(const show::LookPtr& look);
    [[nodiscard]] sound::Leg audible(const show::Leg& leg);
    [[nodiscard]] sound::Mix mix_of(show::Side side);
    void drive(show::Side side, bool has_sound, const std::optional<sound::DeviceChoice>& device);
    void log_status(show::Side side);
    void set_lead();
    void trim_clocks();
    void read_routing();

    Parts parts_;
    sound::Routing routing_;
    bool is_reading_routing_ = false;
    bool is_switched_off_ = false;
    /// When the players' status and the routing are next read.
    Instant next_poll_{};
    sound::SoundCache cache_;
    /// The sounds that are in use, each with the time at which it may be freed.
    std::map<std::shared_ptr<const sound::LegSound>, Instant> sounds_;
    std::array<Route, 2> routes_;
    /// These are apart, so that no mix holds up a change of output.
    JobQueue routing_queue_{parts_.control};
    WorkQueue mix_queue_;
};

}  // namespace limn::engine
