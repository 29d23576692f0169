#include "dmx/fixture_levels.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limn::dmx {
namespace {

using Role = Channel::Role;

bool has_role(const Fixture& fixture, Role role) {
    return std::ranges::contains(fixture.layout, role, &Channel::role);
}

/// Shares a light among the emitters and the dimmer that a fixture has.
struct EmitterMix {
    /// By role, each from 0 to 1.
    [[nodiscard]] std::array<float, Channel::role_names.size()> of(const Light& light) const {
        const float common = has_white ? std::ranges::min(light) : 0;
        std::array<float, 4> emitters{light[0] - common, light[1] - common, light[2] - common, common};
        if (!is_colored) emitters = {0, 0, 0, luminance(light)};
        // A dimmer carries the brightness, which leaves the emitters all their levels for the hue.
        const float peak = std::ranges::max(emitters);
        const float scale = has_dimmer && peak > 0 ? peak : 1;
        return {emitters[0] / scale, emitters[1] / scale, emitters[2] / scale, emitters[3] / scale, peak};
    }

    bool is_colored = false;
    bool has_white = false;
    bool has_dimmer = false;
};

std::uint8_t level_for(float light, Channel::Part part, float gamma) {
    const float level = gamma == 1 ? light : std::pow(light, 1 / gamma);
    if (part == Channel::Part::whole) return static_cast<std::uint8_t>(std::lround(255 * level));
    const auto both = static_cast<unsigned>(std::lround(65535 * level));
    return static_cast<std::uint8_t>(part == Channel::Part::coarse ? both >> 8U : both & 0xFFU);
}

}  // namespace

bool has_color(const Fixture& fixture) {
    return has_role(fixture, Role::red) || has_role(fixture, Role::green) || has_role(fixture, Role::blue);
}

void write_levels(const Fixture& fixture, std::span<const Light> lights, Universes& universes) {
    const EmitterMix mix{has_color(fixture), has_role(fixture, Role::white), has_role(fixture, Role::dimmer)};
    for (int pixel = 0; pixel < fixture.pixels; ++pixel) {
        const ChannelAddress address = fixture.address_of(pixel);
        const auto shares = mix.of(lights[pixel]);
        std::ranges::transform(
            fixture.layout, universes[address.universe].begin() + (address.channel - 1), [&](const Channel& channel) {
                if (channel.role == Role::fixed) return channel.fixed_level;
                return level_for(shares[std::to_underlying(channel.role)], channel.part, fixture.gamma);
            });
    }
}

}  // namespace limn::dmx
