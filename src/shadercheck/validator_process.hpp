#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "platform/process.hpp"
#include "render/effect_shader.hpp"
#include "shadercheck/validation_request.hpp"

namespace limn::shadercheck {

/// The shader crashed or hung the child.
struct FatalShader {
    std::string cause;
};

/// How a trial ended. An Error says nothing about the shader: the child could not try it.
using Outcome = std::variant<Findings, render::ShaderProblem, FatalShader, Error>;

/// The engine's end of the vetting child, which it keeps warm, kills when it hangs, and starts again.
class ValidatorProcess {
public:
    /// With no name, the child opens the usual GPU.
    explicit ValidatorProcess(Path program, std::string gpu_name = {})
        : program_(std::move(program)), gpu_name_(std::move(gpu_name)) {}

    /// Starts it now, so that the next trial need not wait for its GPU to open.
    Result<> warm();

    /// Waits for the answer, for a bounded time.
    [[nodiscard]] Outcome run(const ValidationRequest& request);

    /// Any thread. Ends the trial in hand, and every later one, with an Error.
    void cancel() { cancelled_ = true; }

private:
    /// Returns nothing if the child had already died, or was stopped from outside.
    std::optional<Outcome> attempt(const ValidationRequest& request);

    Path program_;
    std::string gpu_name_;
    std::optional<Process> process_;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace limn::shadercheck
