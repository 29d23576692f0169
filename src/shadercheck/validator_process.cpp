#include "shadercheck/validator_process.hpp"

#include <nlohmann/json.hpp>

#include <csignal>

#include "base/clock.hpp"
#include "formats/json.hpp"
#include "platform/work_queue.hpp"
#include "shadercheck/worker.hpp"

namespace limn::shadercheck {
namespace {

using namespace std::chrono_literals;

constexpr auto start_time = 30s;
constexpr auto compile_time = 15s;
/// The timeout for one slice of drawing, which should take 3 ms.
constexpr auto draw_time = 2s;

Outcome hang_in(std::string_view stage) {
    if (stage == "compiling")
        return FatalShader{fmt::format("took over {} s to compile; make it smaller", compile_time.count())};
    if (stage == "drawing") {
        return FatalShader{
            fmt::format("did not finish a few pixels in {} s; look for an endless loop", draw_time.count())};
    }
    return Error{Code::system, "the vetting process does not answer"};
}

Outcome death_in(std::string_view stage) {
    if (stage == "drawing") return FatalShader{"crashed the GPU driver; look for an endless loop"};
    return FatalShader{"crashed the shader compiler; split up any expression that has thousands of terms"};
}

/// A system that shuts down sends SIGTERM to every process, which says nothing about the shader.
bool was_asked_to_stop(Process& child) {
    const int signal = child.finish(1s) - 128;
    return signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

}  // namespace

Result<> ValidatorProcess::warm() {
    if (!process_)
        process_ =
            LIMN_TRY(Process::spawn(program_, {std::string(validator_flag), gpu_name_}, Process::Output::discarded));
    return {};
}

Outcome ValidatorProcess::run(const ValidationRequest& request) {
    auto outcome = attempt(request);
    if (!outcome) outcome = attempt(request);
    if (outcome && std::holds_alternative<FatalShader>(*outcome)) std::ignore = warm();
    return outcome.value_or(Error{Code::system, "the vetting process ends as soon as it starts"});
}

std::optional<Outcome> ValidatorProcess::attempt(const ValidationRequest& request) {
    if (const auto started = warm(); !started) return started.error();
    // The child is kept for the next trial only if this one ends cleanly.
    std::optional<Process> process = std::exchange(process_, std::nullopt);
    if (!process || !process->send(json::line(request))) return std::nullopt;

    std::string stage;
    Instant deadline = steady_now() + start_time;
    while (!cancelled_) {
        WorkQueue::note_progress();
        const auto line = process->read_line(50ms);
        if (!line) return stage.empty() || was_asked_to_stop(*process) ? std::nullopt : std::optional(death_in(stage));
        if (line->empty()) {
            if (steady_now() > deadline) return hang_in(stage);
            continue;
        }
        const auto reply = nlohmann::json::parse(*line);
        if (reply.contains("stage")) {
            stage = reply["stage"];
            deadline = steady_now() + (stage == "drawing" ? draw_time : compile_time);
            continue;
        }
        if (reply.contains("error")) return Error{Code::gpu, reply["error"]};
        process_ = std::move(process);
        if (reply.contains("findings")) return reply["findings"].get<Findings>();
        return render::ShaderProblem{.line = reply["line"], .column = reply["column"], .cause = reply["cause"]};
    }
    return Error{Code::system, "limn is stopping"};
}

}  // namespace limn::shadercheck
