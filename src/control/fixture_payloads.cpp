#include "control/fixture_payloads.hpp"

#include <cmath>

#include "base/color.hpp"
#include "dmx/fixture_levels.hpp"

namespace limn::control {

nlohmann::json fixtures_payload(const engine::FixtureKeeper& keeper) {
    const engine::FixtureStore::Reading& reading = keeper.reading();
    Report ignored;
    const auto document = json::Document::parse(reading.text, "", ignored);
    auto patch = nlohmann::json::array();
    for (const dmx::Fixture& fixture : reading.file.fixtures) {
        const dmx::ChannelAddress last = fixture.last_address();
        patch.push_back({{"id", fixture.id},
                         {"universe", fixture.address.universe},
                         {"channel", fixture.address.channel},
                         {"last_universe", last.universe},
                         {"last_channel", last.channel}});
    }
    const nlohmann::json blank{{"version", 1}, {"fixtures", nlohmann::json::array()}};
    return {{"content", document ? document->root().raw() : blank},
            {"hash", reading.hash},
            {"file_error", reading.error},
            {"patch", patch},
            {"problems", keeper.status().problems},
            {"heard", keeper.status().heard}};
}

nlohmann::json fixture_colors_payload(const dmx::Rig& rig) {
    auto colors = nlohmann::json::object();
    for (const dmx::Rig::Unit& unit : rig.units()) {
        const bool is_colored = dmx::has_color(unit.fixture);
        std::string digits;
        for (const dmx::Light& light : unit.output) {
            for (const float channel : light) {
                const float encoded = linear_to_srgb(is_colored ? channel : dmx::luminance(light));
                fmt::format_to(std::back_inserter(digits), "{:02x}", std::lround(255 * encoded));
            }
        }
        colors[unit.fixture.id] = std::move(digits);
    }
    return {{"colors", std::move(colors)}};
}

}  // namespace limn::control
