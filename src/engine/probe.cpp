#include "engine/probe.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace limn::engine {
namespace {

/// Whether keys hold it at 0, whatever the music and the knobs do.
bool is_keyed_out(const scene::Driver& driver, const Transport& transport) {
    if (driver.clamp && driver.clamp->front() > 0) return false;
    const bool keeps_zero = driver.keys && !driver.curve && (!driver.range || driver.range->front() == 0);
    if (keeps_zero && driver.keys->value_at(driver.key_position(transport)) == 0) return true;
    return driver.scale && is_keyed_out(*driver.scale, transport);
}

/// The most that these entries cost at once. In a timed piece they may take turns, so it is tried at many times.
double busiest_ms(const scene::Scene& scene, std::span<const std::size_t> entries, std::span<const double> costs_ms) {
    constexpr double steps_a_second = 20;
    constexpr double max_steps = 2000;
    const double length_s = scene.length_s.value_or(0);
    const auto steps = static_cast<int>(std::clamp(std::ceil(length_s * steps_a_second), 1.0, max_steps));
    double busiest = 0;
    for (int step = 0; step < steps; ++step) {
        const Transport transport = scene.transport_at(length_s * (step + 0.5) / steps);
        double ms = 0;
        for (const std::size_t entry : entries)
            ms += scene.length_s && is_keyed_out(scene.entry(entry).opacity, transport) ? 0 : costs_ms[entry];
        busiest = std::max(busiest, ms);
    }
    return busiest;
}

}  // namespace

Probe Probe::of(const scene::Scene& scene, std::span<const double> costs_ms, project::Thresholds thresholds) {
    using Kind = scene::Effect::Kind;
    Probe probe{.thresholds = thresholds};
    std::map<std::string, Verdict> by_key;
    std::map<std::string, std::vector<std::size_t>> entries_by_key;
    for (std::size_t index = 0; index < scene.bindings.size(); ++index) {
        const scene::Effect& effect = *scene.bindings[index].effect;
        const std::string key = effect.kind == Kind::in_scene
                                    ? fmt::format("inline:{:016x}", effect.wgsl->hash())
                                    : fmt::format("file:{}#{:016x}", effect.origin, effect.wgsl->hash());
        by_key.try_emplace(key, index, key, effect.name);
        entries_by_key[key].push_back(index);
    }
    for (std::size_t index = scene.bindings.size(); index < costs_ms.size(); ++index) {
        const std::string& name = scene.entry(index).effect->name;
        by_key.try_emplace("post:" + name, index, name, name);
        entries_by_key["post:" + name].push_back(index);
    }
    std::vector<std::size_t> all_entries;
    for (auto& [key, verdict] : by_key) {
        const std::vector<std::size_t>& entries = entries_by_key[key];
        all_entries.insert(all_entries.end(), entries.begin(), entries.end());
        verdict.ms = busiest_ms(scene, entries, costs_ms);
        probe.verdicts.push_back(std::move(verdict));
    }
    probe.ms = busiest_ms(scene, all_entries, costs_ms);
    std::ranges::sort(probe.verdicts, std::greater<>(), &Verdict::ms);
    if (!probe.verdicts.empty()) probe.costliest_effect = probe.verdicts.front().label;
    std::erase_if(probe.verdicts, [&](const Verdict& verdict) {
        return scene.entry(verdict.first_binding).effect->kind == Kind::built_in;
    });
    return probe;
}

Probe::Band Probe::band_of(double time_ms) const {
    if (time_ms > thresholds.b_ms) return Band::red;
    return time_ms < thresholds.a_ms ? Band::green : Band::yellow;
}

std::string Probe::complaint() const {
    return fmt::format(
        "the probe is red: a frame would take about {:.3g} ms, over the threshold of {:.3g} ms. The costliest effect "
        "is {}; make it cheaper, bind it to less, or raise the thresholds",
        ms, thresholds.b_ms, quote(costliest_effect));
}

}  // namespace limn::engine
