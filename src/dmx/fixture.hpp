#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "base/geometry.hpp"
#include "base/text.hpp"

namespace limn::dmx {

/// Linear red, green and blue, each from 0 to 1.
using Light = std::array<float, 3>;

[[nodiscard]] constexpr float luminance(const Light& light) {
    return (0.2126F * light[0]) + (0.7152F * light[1]) + (0.0722F * light[2]);
}

/// What one of a fixture's channels carries.
struct Channel {
    enum class Role : std::uint8_t { red, green, blue, white, dimmer, fixed };
    static constexpr Names<5> role_names{"red", "green", "blue", "white", "dimmer"};
    /// A 16-bit level takes a coarse and a fine channel.
    enum class Part : std::uint8_t { whole, coarse, fine };

    bool operator==(const Channel&) const = default;

    Role role = Role::fixed;
    Part part = Part::whole;
    std::uint8_t fixed_level = 0;
};

/// A DMX address. Channels count from 1.
struct ChannelAddress {
    bool operator==(const ChannelAddress&) const = default;

    int universe = 1;
    int channel = 1;
};

/// A lamp or an LED strip, and the place on the canvas whose light it gets.
struct Fixture {
    struct Region {
        bool operator==(const Region&) const = default;

        /// A selector, as JSON. It is resolved against whichever pack is live.
        std::string selector;
    };
    /// A radius is in shares of the canvas's height.
    struct Point {
        bool operator==(const Point&) const = default;

        Uv centre;
        double radius = 0.01;
    };
    struct Strip {
        bool operator==(const Strip&) const = default;

        std::vector<Uv> corners;
        double radius = 0;
    };

    bool operator==(const Fixture&) const = default;

    /// Where a pixel's channels begin. One that would pass channel 512 goes to the start of the next universe.
    [[nodiscard]] ChannelAddress address_of(int pixel) const;
    [[nodiscard]] ChannelAddress last_address() const;

    std::string id;
    std::variant<Region, Point, Strip> place;
    /// The channels of one pixel. There is at least one, and the first pixel's fit in its universe.
    std::vector<Channel> layout;
    ChannelAddress address;
    int pixels = 1;
    Light gain{1, 1, 1};
    /// The fixture gives its level to this power as light.
    float gamma = 1;
};

}  // namespace limn::dmx
