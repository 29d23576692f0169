#pragma once

#include <deque>

#include "dmx/flash_limiter.hpp"
#include "dmx/network.hpp"

namespace limn::dmx {

/// All of a show's fixtures, and the light that each is to give. It takes what was sampled on the canvas through gain,
/// dimmer and flash limit. It has no clock, GPU or network, so a blackout reaches it even if no frame is drawn.
class Rig {
public:
    struct Masters {
        bool operator==(const Masters&) const = default;

        /// It is 0 in a blackout.
        double dimmer = 1;
        /// The share of the picture's light that passes. It is 0 outside the hours and during a test pattern, when a
        /// fixture can still be identified.
        double picture = 1;
        bool limits_flashes = true;
    };

    struct Unit {
        Fixture fixture;
        /// These two have one for each pixel.
        std::vector<Light> sampled;
        std::vector<Light> output;
        FlashLimiter limiter;
        Instant identified_until = Instant::min();
    };

    static constexpr std::chrono::seconds identify_for{4};

    /// A fixture that keeps its id and its count of pixels keeps its light, so an edit does not make it blink. The
    /// readings that are waiting are dropped.
    void set_fixtures(const std::vector<Fixture>& fixtures);
    /// The light of every pixel of every fixture, in order, which is to show from `due`.
    void receive(Instant due, std::vector<Light> lights) { waiting_.push_back({due, std::move(lights)}); }
    /// For when no readings will come.
    void darken();
    /// False if there is no such fixture.
    [[nodiscard]] bool identify(std::string_view id, Instant now);

    /// Call it every few milliseconds. True if there are new levels. There are none before the first reading, unless
    /// the fixtures are to be dark, so lamps keep their light through a restart.
    bool tick(const Masters& masters, Instant now);

    [[nodiscard]] const std::vector<Unit>& units() const { return units_; }
    [[nodiscard]] Universes levels() const;
    /// When a fixture's light was last flattened.
    [[nodiscard]] std::optional<Instant> flash_limited_at() const { return flash_limited_at_; }

private:
    struct Reading {
        Instant due{};
        std::vector<Light> lights;
    };

    void step(Instant now);

    std::vector<Unit> units_;
    std::deque<Reading> waiting_;
    Masters masters_;
    bool has_begun_ = false;
    Instant next_step_ = Instant::min();
    /// The flash limit goes by the frames' own times, which are even. This is how late the last one was stepped.
    std::chrono::nanoseconds lateness_{};
    Instant frame_time_ = Instant::min();
    std::optional<Instant> flash_limited_at_;
};

}  // namespace limn::dmx
