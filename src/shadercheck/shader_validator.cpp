#include "shadercheck/shader_validator.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "surface/miniature.hpp"

namespace limn::shadercheck {
namespace {

/// The in-memory results are cleared past this count, so that a night of edits does not grow them without end.
constexpr std::size_t max_remembered = 4096;

template <class T>
std::uint64_t hash_with(std::uint64_t key, const T& floats) {
    return fnv1a64({reinterpret_cast<const char*>(&floats), sizeof floats}, key);
}

render::ShaderProblem problem_in(const Outcome& outcome) {
    if (const auto* fatal = std::get_if<FatalShader>(&outcome)) return {.cause = fatal->cause};
    if (const auto* error = std::get_if<Error>(&outcome)) return {.cause = "could not be vetted: " + error->message};
    return std::get<render::ShaderProblem>(outcome);
}

InputRange inputs_of(const scene::Binding& binding) {
    InputRange range;
    for (const scene::Input& input : binding.effect->descriptor.inputs) {
        if (!input.is_scalar()) continue;
        const auto [min, max] = binding.scalars[input.slot].extent();
        range.min[input.slot] = scene::narrowed(min);
        range.max[input.slot] = scene::narrowed(std::max(max, input.max.value_or(max)));
    }
    return range;
}

}  // namespace

std::vector<Findings> ShaderValidator::vet(const scene::Scene& scene, Retry retry, bool times_built_ins,
                                           Report& report) {
    if (passed_.size() > max_remembered) passed_.clear();
    if (refused_.size() > max_remembered) refused_.clear();

    std::map<std::uint64_t, Usage> usages;
    for (const scene::Binding& binding : scene.bindings) {
        const scene::Effect& effect = *binding.effect;
        if (effect.kind == scene::Effect::Kind::built_in && !times_built_ins) continue;
        const InputRange inputs = inputs_of(binding);
        Usage& usage = usages.try_emplace(effect.wgsl->hash(), effect.wgsl.get(), inputs).first->second;
        usage.inputs = usage.inputs.joined(inputs);
        // Inputs can make a loop endless, or turn on light that the inferred bounds would cut off.
        usage.depends_on_inputs |=
            effect.wgsl->has_loops() || (!effect.descriptor.bounds && effect.bounds() == scene::Bounds::region);
    }
    std::map<std::uint64_t, Verdict> verdicts;
    for (const auto& [hash, usage] : usages) verdicts[hash] = verdict_for(usage, retry);

    std::vector<Findings> findings;
    for (const scene::Binding& binding : scene.bindings) {
        const scene::Effect& effect = *binding.effect;
        const Verdict& verdict = verdicts[effect.wgsl->hash()];
        if (!verdict && effect.kind != scene::Effect::Kind::built_in) {
            report.add({.text = verdict.error().describe(effect.origin, *effect.wgsl),
                        .kind = Problem::Kind::shader,
                        .bindings = {binding.id}});
        }
        findings.push_back(verdict.value_or(Findings{}));
    }
    return findings;
}

ShaderValidator::Verdict ShaderValidator::verdict_for(const Usage& usage, Retry retry) {
    if (auto problem = render::ShaderProblem::in_imports_of(*usage.wgsl)) return std::unexpected(*std::move(problem));
    const std::uint64_t text = fnv1a64(render::EffectShader(*usage.wgsl).text());
    const bool loops = usage.wgsl->has_loops();
    const Keys keys{.text = text,
                    .findings = loops ? hash_with(text, usage.inputs.max) : text,
                    .request = loops ? hash_with(text, usage.inputs) : text};
    if (!passed_.contains(keys.findings)) {
        if (const auto stored = cache_.find(keys.findings)) passed_[keys.findings] = *stored;
    }
    const auto known = passed_.find(keys.findings);
    if (known != passed_.end() && (!usage.depends_on_inputs || known->second.tried.holds(usage.inputs)))
        return known->second;

    for (const std::uint64_t key : {keys.text, keys.request}) {
        if (const auto found = refused_.find(key); found != refused_.end()) return std::unexpected(found->second);
    }
    if (const auto cause = retry == Retry::no ? cache_.refusal(keys.request) : std::nullopt) {
        return std::unexpected(
            render::ShaderProblem{.cause = *cause + ". To try it again, save the scene or run limn check"});
    }
    return try_in_child(usage, keys);
}

ShaderValidator::Verdict ShaderValidator::try_in_child(const Usage& usage, const Keys& keys) {
    ++request_count_;
    const Outcome outcome = cache_.record_trial(
        keys.request, [&] { return child_.run({.wgsl = usage.wgsl->code(), .inputs = usage.inputs}); });
    if (std::holds_alternative<FatalShader>(outcome))
        return std::unexpected(refused_[keys.request] = problem_in(outcome));
    if (std::holds_alternative<render::ShaderProblem>(outcome)) refused_[keys.text] = problem_in(outcome);
    if (!std::holds_alternative<Findings>(outcome)) return std::unexpected(problem_in(outcome));

    Findings findings = std::get<Findings>(outcome);
    if (const auto earlier = passed_.find(keys.findings); earlier != passed_.end()) {
        findings.tried = findings.tried.joined(earlier->second.tried);
        findings.lights_without_mask |= earlier->second.lights_without_mask;
    }
    cache_.keep(keys.findings, findings);
    return passed_[keys.findings] = findings;
}

std::optional<render::ShaderProblem> ShaderValidator::validate(const scene::WgslText& wgsl) {
    if (auto problem = render::ShaderProblem::in_imports_of(wgsl)) return problem;
    const Outcome outcome = child_.run({.wgsl = wgsl.code()});
    return std::holds_alternative<Findings>(outcome) ? std::nullopt : std::optional(problem_in(outcome));
}

std::optional<std::string> ShaderValidator::thumbnail(const scene::Binding& binding, const surface::Pack& pack) {
    constexpr int width = 160;
    if (binding.members.empty()) return std::nullopt;
    const Size size{width,
                    std::clamp(((pack.size.height * width) + (pack.size.width / 2)) / pack.size.width, 1, 4 * width)};
    const scene::SurfaceMapSet maps = binding.surface_maps();
    const bool reads_depth = maps.contains(scene::SurfaceMap::depth) || maps.contains(scene::SurfaceMap::normal);
    auto miniature = surface::archive_of(pack, {.view = Rect::covering(pack.size),
                                                .size = size,
                                                .members = {binding.members.front()},
                                                .has_photo = !maps.empty(),
                                                .has_depth = reads_depth});
    if (!miniature) return std::nullopt;
    const auto detail = static_cast<float>(std::clamp(binding.detail.extent()[1], 0.0, 1.0));
    return thumbnail(binding, inputs_of(binding).max, {.pack = *std::move(miniature), .detail = detail});
}

std::optional<std::string> ShaderValidator::thumbnail(const scene::Binding& binding, const scene::Scalars& scalars,
                                                      ThumbnailRequest request) {
    const scene::Descriptor& descriptor = binding.effect->descriptor;
    request.colors = binding.colors;
    request.bounds = descriptor.bounds.value_or(scene::Bounds::canvas);
    request.reach = descriptor.reach.slot ? std::abs(scalars[*descriptor.reach.slot]) : descriptor.reach.fixed;
    request.origin = binding.origin;
    const Outcome outcome = child_.run({.wgsl = binding.effect->wgsl->code(),
                                        .inputs = InputRange{scalars, scalars},
                                        .thumbnail = std::move(request)});
    const auto* findings = std::get_if<Findings>(&outcome);
    return findings != nullptr ? findings->thumbnail_b64 : std::nullopt;
}

}  // namespace limn::shadercheck
