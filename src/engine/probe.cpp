#include "engine/probe.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace limn::engine {

Probe Probe::of(const scene::Scene& scene, std::span<const double> costs_ms, project::Thresholds thresholds) {
    using Kind = scene::Effect::Kind;
    Probe probe{.thresholds = thresholds};
    std::map<std::string, Verdict> by_key;
    for (std::size_t index = 0; index < scene.bindings.size(); ++index) {
        const scene::Effect& effect = *scene.bindings[index].effect;
        const std::string key = effect.kind == Kind::in_scene
                                    ? fmt::format("inline:{:016x}", effect.wgsl->hash())
                                    : fmt::format("file:{}#{:016x}", effect.origin, effect.wgsl->hash());
        by_key.try_emplace(key, index, key, effect.name).first->second.ms += costs_ms[index];
        probe.ms += costs_ms[index];
    }
    for (std::size_t index = scene.bindings.size(); index < costs_ms.size(); ++index) {
        const std::string& name = scene.entry(index).effect->name;
        by_key.try_emplace("post:" + name, index, name, name).first->second.ms += costs_ms[index];
        probe.ms += costs_ms[index];
    }
    for (auto& [key, verdict] : by_key) probe.verdicts.push_back(std::move(verdict));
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
