#pragma once

#include <deque>
#include <random>

#include "sound/player.hpp"
#include "tests/support/show.hpp"

namespace limn::test {

/// A sound whose frames are given by a function of their number.
std::shared_ptr<sound::DecodedSound> sound_of(double seconds,
                                              const std::function<std::array<float, 2>(sound::Frames)>& frame_at);
std::shared_ptr<sound::DecodedSound> steady_sound(double seconds, float level);

/// A piece that plays this sound.
std::shared_ptr<const sound::LegSound> piece_of(const std::shared_ptr<const sound::DecodedSound>& samples,
                                                double length_s);
/// A look whose one binding, "film", shows a clip of this length with this sound.
std::shared_ptr<const sound::LegSound> film_of(const std::shared_ptr<const sound::DecodedSound>& samples,
                                               double picture_s, scene::ImageInput clip);

/// The real player on a made-up sound card, with the part of the engine that trims the clocks. Time is stepped.
class SimulatedShow {
public:
    struct Card {
        std::vector<sound::Device> devices{{"pa", "Hall PA", true}, {"phones", "Headphones"}};
        double speed = 1;
        std::chrono::milliseconds latency{35};
        /// Each report is off by up to this much, and one in twenty is also ten times as late.
        double jitter_s = 0;
        /// It takes no sound, and its clock stands still.
        bool is_hung = false;
        /// The device that is open, if any.
        std::string playing_on;
    };

    struct Heard {
        Instant at{};
        sound::Mixer::Block samples{};
    };

    /// Puts the leg on live, with its time 0 this far ahead.
    void play(std::shared_ptr<const sound::LegSound> sound, std::chrono::nanoseconds lead = {});
    /// Calls `on_block` at the time when each block is heard.
    void run(std::chrono::nanoseconds length, const std::function<void(const Heard&)>& on_block = {});
    /// The left channel of what is heard in that time.
    [[nodiscard]] std::vector<float> record(std::chrono::nanoseconds length);
    /// The player's thread gets no turn for this long.
    void starve(std::chrono::nanoseconds length) { now += length; }

    [[nodiscard]] sound::Leg& live() { return order.mix.legs[0]; }

    Instant now = std::chrono::seconds(1000);
    Card card;
    sound::Player::Order order{.device = sound::DeviceChoice()};
    sound::Player player{[this] { return connect(); }, [this] { return now; }};

private:
    class Output;

    [[nodiscard]] Result<std::unique_ptr<sound::Output>> connect();

    std::deque<Heard> in_flight_;
    Instant next_trim_{};
    std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): every run is the same.
};

}  // namespace limn::test
