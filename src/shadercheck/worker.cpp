#include "shadercheck/worker.hpp"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <iostream>

#include "formats/json.hpp"
#include "platform/this_process.hpp"
#include "platform/work_queue.hpp"
#include "render/effect_pipeline.hpp"
#include "shadercheck/shader_benchmark.hpp"
#include "shadercheck/thumbnail.hpp"

namespace limn::shadercheck {
namespace {

class Worker {
public:
    /// Opens the GPU before the first trial comes, since that takes longer than most trials do.
    void open(const std::string& gpu_name) {
        benchmark_ = gpu::Device::open({.name = gpu_name}).and_then([&](std::unique_ptr<gpu::Device> device) {
            device_ = std::move(device);
            return ShaderBenchmark::create(*device_, [&] { send({{"stage", stage_}}); });
        });
    }

    void answer(const std::string& request) {
        const auto reply = run(nlohmann::json::parse(request).get<ValidationRequest>());
        send(reply ? *reply : nlohmann::json{{"error", reply.error().message}});
    }

private:
    Result<nlohmann::json> run(const ValidationRequest& request) {
        if (!benchmark_) return std::unexpected(benchmark_.error());
        if (!pipeline_ || request.wgsl != compiled_) {
            enter("compiling");
            auto pipeline =
                render::compile_effect(*device_, scene::WgslText(request.wgsl), render::vetting_stack_bytes);
            if (!pipeline) {
                const render::ShaderProblem& problem = pipeline.error();
                return nlohmann::json{{"line", problem.line}, {"column", problem.column}, {"cause", problem.cause}};
            }
            pipeline_ = *std::move(pipeline);
            compiled_ = request.wgsl;
            is_warm_ = false;
        }
        if (!request.inputs) return nlohmann::json{{"findings", Findings{}}};
        if (!std::exchange(is_warm_, true)) {
            enter("compiling");
            LIMN_TRY(benchmark_->warm_up(pipeline_));
        }
        enter("drawing");
        if (!request.thumbnail)
            return nlohmann::json{{"findings", LIMN_TRY(benchmark_->examine(pipeline_, *request.inputs))}};
        const std::string jpeg =
            LIMN_TRY(draw_thumbnail(*device_, pipeline_, scene::WgslText(request.wgsl), *request.thumbnail,
                                    request.inputs->max, [&] { enter("drawing"); }));
        return nlohmann::json{{"findings", Findings{.thumbnail_b64 = base64(jpeg)}}};
    }

    void enter(std::string_view stage) {
        stage_ = stage;
        send({{"stage", stage}});
    }

    void send(const nlohmann::json& message) const {
        if (!socket_.write(json::line(message))) std::_Exit(0);
    }

    FileDescriptor socket_{STDIN_FILENO};
    std::string_view stage_;
    std::unique_ptr<gpu::Device> device_;
    Result<ShaderBenchmark> benchmark_;
    std::string compiled_;
    gpu::Pipeline pipeline_;
    bool is_warm_ = false;
};

}  // namespace

void run_validator(const std::string& gpu_name) {
    // Crashing is part of this process's job, and should not fill a disk with cores.
    disable_core_dumps();

    Worker worker;
    WorkQueue gpu_thread;
    gpu_thread.post([&] { worker.open(gpu_name); });
    std::ios::sync_with_stdio(false);
    for (std::string request; std::getline(std::cin, request);) {
        gpu_thread.post([&worker, request] { worker.answer(request); });
    }
    std::_Exit(0);
}

}  // namespace limn::shadercheck
