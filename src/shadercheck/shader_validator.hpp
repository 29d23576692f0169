#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "shadercheck/validation_cache.hpp"
#include "shadercheck/validator_process.hpp"

namespace limn::shadercheck {

/// Decides which shaders need a trial in the child, and remembers how each went. For one thread.
class ShaderValidator {
public:
    /// Whether to repeat a trial that the cache says was fatal in an earlier run.
    enum class Retry : std::uint8_t { no, yes };

    ShaderValidator(Path program, ValidationCache cache, std::string gpu_name = {})
        : child_(std::move(program), std::move(gpu_name)), cache_(std::move(cache)) {}

    /// The findings for each binding's shader. They are complete only if no error was reported.
    [[nodiscard]] std::vector<Findings> vet(const scene::Scene& scene, Retry retry, bool times_built_ins,
                                            Report& report);

    /// Compiles the shader without drawing it.
    [[nodiscard]] std::optional<render::ShaderProblem> validate(const scene::WgslText& wgsl);
    /// A JPEG in base64, of a binding that has been vetted: its light on its first region, with its inputs at their
    /// maximum.
    [[nodiscard]] std::optional<std::string> thumbnail(const scene::Binding& binding, const surface::Pack& pack);
    /// The same with these inputs, and as the request says. Its colours, bounds and origin are the binding's.
    [[nodiscard]] std::optional<std::string> thumbnail(const scene::Binding& binding, const scene::Scalars& scalars,
                                                       ThumbnailRequest request);

    [[nodiscard]] ValidatorProcess& child() { return child_; }
    [[nodiscard]] std::size_t request_count() const { return request_count_; }

private:
    using Verdict = std::expected<Findings, render::ShaderProblem>;

    /// One shader, as all the bindings that use it need it.
    struct Usage {
        const scene::WgslText* wgsl = nullptr;
        InputRange inputs;
        bool depends_on_inputs = false;
    };

    Verdict verdict_for(const Usage& usage, Retry retry);
    /// What is known of a shader is kept under three keys.
    struct Keys {
        std::uint64_t text;      // This keys a compile error.
        std::uint64_t findings;  // The cost of a loop depends on the inputs that it was timed with.
        std::uint64_t request;   // Whether a loop ends depends on the whole range of inputs.
    };

    Verdict try_in_child(const Usage& usage, const Keys& keys);

    ValidatorProcess child_;
    ValidationCache cache_;
    std::map<std::uint64_t, Findings> passed_;
    std::map<std::uint64_t, render::ShaderProblem> refused_;
    std::size_t request_count_ = 0;
};

}  // namespace limn::shadercheck
