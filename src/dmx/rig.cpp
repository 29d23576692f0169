#include "dmx/rig.hpp"

#include <algorithm>
#include <utility>

#include "dmx/fixture_levels.hpp"

namespace limn::dmx {
namespace {

Light identifying_light(std::size_t pixel, std::size_t pixels) {
    if (pixels > 1 && pixel == 0) return {0, 1, 0};
    return pixels > 1 && pixel + 1 == pixels ? Light{1, 0, 0} : Light{1, 1, 1};
}

/// True if the flash limit acted.
bool light_unit(Rig::Unit& unit, const Rig::Masters& masters, Instant now, Instant frame_time) {
    // A gain below 1 tames a fixture that is too bright, so the flash limit judges the light before it.
    const float boost = std::max(std::ranges::max(unit.fixture.gain), 1.0F);
    const bool is_identified = now < unit.identified_until;
    const auto ceiling = static_cast<float>(masters.dimmer * (is_identified ? 1 : masters.picture));
    for (std::size_t pixel = 0; pixel < unit.output.size(); ++pixel) {
        Light light = is_identified ? identifying_light(pixel, unit.output.size()) : unit.sampled[pixel];
        // A boost stops when the first channel is full, so that the hue stays.
        const float scale = ceiling * boost / std::max(boost * std::ranges::max(light), 1.0F);
        for (float& channel : light) channel = std::clamp(channel * scale, 0.0F, ceiling);
        unit.output[pixel] = light;
    }
    const bool is_limited = masters.limits_flashes && unit.limiter.limit(unit.output, ceiling, frame_time);
    for (Light& light : unit.output) {
        std::ranges::transform(light, unit.fixture.gain, light.begin(),
                               [&](float channel, float gain) { return channel * (gain / boost); });
    }
    return is_limited;
}

}  // namespace

void Rig::set_fixtures(const std::vector<Fixture>& fixtures) {
    std::map<std::string, Unit> before;
    for (Unit& unit : std::exchange(units_, {})) before.emplace(std::string(unit.fixture.id), std::move(unit));
    for (const Fixture& fixture : fixtures) {
        if (auto kept = before.extract(fixture.id); kept && kept.mapped().fixture.pixels == fixture.pixels) {
            units_.emplace_back(std::move(kept.mapped())).fixture = fixture;
        } else {
            const std::vector<Light> dark(fixture.pixels);
            units_.push_back({fixture, dark, dark, FlashLimiter(dark.size())});
        }
    }
    waiting_.clear();
    next_step_ = Instant::min();
}

void Rig::darken() {
    for (Unit& unit : units_) std::ranges::fill(unit.sampled, Light{});
    waiting_.clear();
    has_begun_ = true;
    next_step_ = Instant::min();
}

bool Rig::identify(std::string_view id, Instant now) {
    const auto unit = std::ranges::find_if(units_, [&](const Unit& each) { return each.fixture.id == id; });
    if (unit == units_.end()) return false;
    unit->identified_until = now + identify_for;
    has_begun_ = true;
    next_step_ = Instant::min();
    return true;
}

bool Rig::tick(const Masters& masters, Instant now) {
    // Without frames, flattened light must still settle, and an identification must still end.
    constexpr std::chrono::milliseconds max_period{100};
    const bool is_due = std::exchange(masters_, masters) != masters || now >= next_step_;
    // After a stall many readings are due, and only the newest would be sent.
    std::optional<Reading> newest;
    for (; !waiting_.empty() && waiting_.front().due <= now; waiting_.pop_front()) newest = std::move(waiting_.front());
    if (newest) {
        auto next = newest->lights.begin();
        for (Unit& unit : units_) next = std::ranges::copy_n(next, unit.fixture.pixels, unit.sampled.begin()).in;
        lateness_ = now - newest->due;
    }
    has_begun_ = has_begun_ || newest || masters.dimmer * masters.picture == 0;
    if (!newest && !(is_due && has_begun_)) return false;
    step(now);
    next_step_ = now + max_period;
    return true;
}

void Rig::step(Instant now) {
    frame_time_ = std::max(frame_time_, now - lateness_);
    for (Unit& unit : units_) {
        // Nothing is drawn outside the hours, so last night's light would otherwise be the first to come back.
        if (masters_.picture == 0) std::ranges::fill(unit.sampled, Light{});
        if (light_unit(unit, masters_, now, frame_time_)) flash_limited_at_ = now;
    }
}

Universes Rig::levels() const {
    Universes universes;
    for (const Unit& unit : units_) write_levels(unit.fixture, unit.output, universes);
    return universes;
}

}  // namespace limn::dmx
