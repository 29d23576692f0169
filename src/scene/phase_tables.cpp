#include "scene/phase_tables.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/hash.hpp"
#include "platform/work_queue.hpp"

namespace limn::scene {
namespace {

/// Whether it moves in a way that is known ahead.
bool follows_time(const Driver& driver, bool hears_sound) {
    bool follows = false;
    driver.each_part([&](const Driver& part) {
        const bool is_audio = part.source == Source::band || part.source == Source::onset;
        follows |= part.is_cyclic() || part.source == Source::time || part.keys || (is_audio && hears_sound);
    });
    return follows;
}

void fill_table(const Driver& driver, const Scene& scene, double span_s, std::size_t steps) {
    PhaseTable& table = *driver.phases;
    table = {.steps_a_second = static_cast<double>(steps) / span_s,
             .beginning = scene.transport_at(0),
             .hears_sound = scene.soundtrack != nullptr};
    const auto rate_at = [&](double seconds) {
        return foreseen_value(*driver.rate, scene.transport_at(seconds), scene.heard_at(seconds, {}));
    };
    table.turns.resize(steps + 1);
    for (std::size_t step = 0; step < steps; ++step) {
        const double middle_s = (static_cast<double>(step) + 0.5) / table.steps_a_second;
        table.turns[step + 1] = table.turns[step] + (rate_at(middle_s) / table.steps_a_second);
    }
    table.last_rate_hz = rate_at(span_s);
}

/// Tells the rate of an edited piece from the one before.
std::uint64_t hash_of_rate(const Driver& driver, const Scene& scene) {
    auto hash = std::bit_cast<std::uint64_t>(foreseen_value(*driver.rate, scene.transport_at(0), {}));
    for (const double turns : driver.phases->turns) hash = splitmix64(hash ^ std::bit_cast<std::uint64_t>(turns));
    return hash;
}

}  // namespace

void tabulate_phases(const Scene& scene) {
    constexpr double usual_span_s = 600;
    constexpr double steps_a_second = 200;
    // The tables are made at each edit, so a scene with very many gets coarser ones. These take 16 MB.
    constexpr double max_steps_in_all = 2e6;
    const auto needs_table = [&](const Driver& driver) {
        return driver.rate && follows_time(*driver.rate, scene.soundtrack != nullptr);
    };
    double count = 0;
    scene.each_driver_part([&](const Driver& driver) { count += needs_table(driver) ? 1 : 0; });
    const double span_s = scene.length_s.value_or(usual_span_s);
    const double steps = std::ceil(std::min(span_s * steps_a_second, max_steps_in_all / std::max(count, 1.0)));
    scene.each_driver_part([&](const Driver& driver) {
        if (!driver.rate) return;
        WorkQueue::note_progress();
        if (needs_table(driver)) fill_table(driver, scene, span_s, static_cast<std::size_t>(steps));
        if (scene.length_s) driver.phases->rate_hash = hash_of_rate(driver, scene);
    });
}

}  // namespace limn::scene
