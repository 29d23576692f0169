#include "engine/vet/vetter.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace limn::engine {
namespace {

/// Past this the memory is emptied, so that a night of edits does not grow it without end.
constexpr std::size_t most_remembered = 4096;

InputRange inputs_of(const scene::Binding& binding) {
    InputRange range;
    for (const scene::Input& input : binding.effect->descriptor.inputs) {
        if (input.is_color) continue;
        const auto [least, most] = binding.scalars[input.slot].extent();
        range.least[input.slot] = scene::narrowed(least);
        range.most[input.slot] = scene::narrowed(std::max(most, input.max.value_or(most)));
    }
    return range;
}

}  // namespace

std::vector<Findings> Vetter::vet(const scene::Scene& scene, Retry retry, Report& report) {
    if (passed_.size() > most_remembered) passed_.clear();
    if (refused_.size() > most_remembered) refused_.clear();

    std::map<std::uint64_t, Demand> demands;
    for (const scene::Binding& binding : scene.bindings) {
        const scene::Effect& effect = *binding.effect;
        if (effect.kind == scene::Effect::Kind::built_in) continue;
        const InputRange inputs = inputs_of(binding);
        Demand& demand = demands.try_emplace(effect.wgsl->hash(), effect.wgsl.get(), inputs).first->second;
        demand.inputs = demand.inputs.joined(inputs);
        // Inputs can make a loop endless, or turn on light that the inferred bounds would cut off.
        demand.depends_on_inputs |=
            effect.wgsl->has_loops() || (!effect.descriptor.bounds && effect.bounds() == scene::Bounds::region);
    }
    std::map<std::uint64_t, Verdict> verdicts;
    for (const auto& [hash, demand] : demands) verdicts[hash] = judge(demand, retry);

    std::vector<Findings> findings;
    for (const scene::Binding& binding : scene.bindings) {
        const scene::Effect& effect = *binding.effect;
        const Verdict& verdict = verdicts[effect.wgsl->hash()];
        if (!verdict) report.error(verdict.error().describe(effect.origin, *effect.wgsl));
        findings.push_back(verdict.value_or(Findings{}));
    }
    return findings;
}

Vetter::Verdict Vetter::judge(const Demand& demand, Retry retry) {
    const std::uint64_t key = fnv1a64(render::EffectShader(*demand.wgsl).text());
    if (!passed_.contains(key)) {
        if (const auto stored = cache_.find(key)) passed_[key] = *stored;
    }
    const auto known = passed_.find(key);
    if (known != passed_.end() && (!demand.depends_on_inputs || known->second.tried.holds(demand.inputs))) {
        return known->second;
    }

    const std::string_view input_bytes(reinterpret_cast<const char*>(&demand.inputs), sizeof demand.inputs);
    const std::uint64_t trial_key = splitmix64(key) ^ (demand.wgsl->has_loops() ? fnv1a64(input_bytes) : 0);
    for (const std::uint64_t refusal : {key, trial_key}) {
        if (const auto found = refused_.find(refusal); found != refused_.end()) return std::unexpected(found->second);
    }
    if (const auto danger = retry == Retry::no ? cache_.danger(trial_key) : std::nullopt) {
        return std::unexpected(
            render::ShaderProblem{.cause = *danger + ". To try it again, save the scene or run limn check"});
    }
    return try_in_child({.wgsl = demand.wgsl->code(), .inputs = demand.inputs}, key, trial_key);
}

Vetter::Verdict Vetter::try_in_child(const Trial& trial, std::uint64_t key, std::uint64_t trial_key) {
    ++trials_;
    cache_.mark(trial_key);
    const Outcome outcome = child_.run(trial);
    if (const auto* fatality = std::get_if<Fatality>(&outcome)) {
        cache_.mark(trial_key, fatality->cause);
        return std::unexpected(refused_[trial_key] = {.cause = fatality->cause});
    }
    cache_.unmark(trial_key);
    if (const auto* problem = std::get_if<render::ShaderProblem>(&outcome))
        return std::unexpected(refused_[key] = *problem);
    if (const auto* trouble = std::get_if<Error>(&outcome)) {
        return std::unexpected(render::ShaderProblem{.cause = "could not be vetted: " + trouble->message});
    }

    Findings findings = std::get<Findings>(outcome);
    if (const auto earlier = passed_.find(key); earlier != passed_.end()) {
        findings.tried = findings.tried.joined(earlier->second.tried);
        findings.lights_without_mask |= earlier->second.lights_without_mask;
    }
    cache_.keep(key, findings);
    return passed_[key] = findings;
}

}  // namespace limn::engine
