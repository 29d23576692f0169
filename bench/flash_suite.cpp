#include "bench/flash_suite.hpp"

#include <nlohmann/json.hpp>
#include <thread>

#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"
#include "playout/player.hpp"

namespace limn::bench {
namespace {

/// A player whose clock goes at 60 Hz, however long the GPU takes.
struct FlashRun {
    /// Frames follow each other with no wait but that for a busy GPU, so their pace is their whole cost.
    Result<> time_frames(gpu::Device& device, int frames) {
        const Instant began = steady_now();
        for (const int last = frame + frames; frame < last; ++frame) {
            while (LIMN_TRY(player->frame(from_seconds(frame / 60.0))) == playout::Player::Frame::gpu_busy)
                std::this_thread::sleep_for(std::chrono::microseconds(20));
        }
        device.wait();
        frame_ms.push_back(in_ms(steady_now() - began) / frames);
        const playout::PlayReport report = player->take_report();
        has_acted = report.flash_limited_at.has_value();
        for (const playout::PlayReport::GpuTime& time : report.gpu_times) gpu_ms.push_back(time.all_ms.value_or(0));
        return {};
    }

    std::unique_ptr<playout::Player> player;
    int frame = 0;
    bool has_acted = false;
    std::vector<double> frame_ms;
    std::vector<double> gpu_ms;
};

Result<nlohmann::json> measure_flash_limit(gpu::Device& device, double flashes_a_second) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({1920, 1080}, 1));
    const std::string wgsl =
        fmt::format("fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {{ return vec4(uv, 1.0, 1.0) * cycle({:f}); }}",
                    1 / flashes_a_second);
    const nlohmann::json scene = one_binding_of({{"wgsl", wgsl}, {"bounds", "canvas"}});
    playout::Leg leg{.id = 1, .plan = LIMN_TRY(plan_of(device, reading_of(pack, scene)))};
    leg.clock.set_speed({}, 1);

    gpu::OffscreenOutput output(device, pack->size);
    std::array<FlashRun, 2> runs;
    auto& [off, on] = runs;
    for (FlashRun& run : runs) {
        run.player = LIMN_TRY(playout::Player::create(device, output));
        run.player->render_state.put({.live = leg, .design = leg, .limits_flashes = &run == &on});
        // The limit has taken hold after a second.
        LIMN_TRY(run.time_frames(device, 60));
        run.frame_ms.clear();
        run.gpu_ms.clear();
    }
    const bool is_software = device.adapter().is_software;
    for (int round = 0; round < (is_software ? 5 : 31); ++round) {
        for (FlashRun& run : runs) LIMN_TRY(run.time_frames(device, is_software ? 12 : 120));
    }
    return nlohmann::json{{"off_ms", median_of(off.frame_ms)},
                          {"on_ms", median_of(on.frame_ms)},
                          {"added_gpu_ms", median_of(on.gpu_ms) - median_of(off.gpu_ms)},
                          {"acted", on.has_acted}};
}

}  // namespace

Result<nlohmann::json> bench_flash_limit(gpu::Device& device, bool quiet) {
    if (!device.adapter().has_timestamps) return nlohmann::json();
    if (!quiet)
        fmt::println("\nThe flash limit at 1920x1080\n{:<16}{:>9}{:>9}{:>9}{:>14}{:>7}", "", "off ms", "on ms",
                     "on / off", "added GPU ms", "acted");
    nlohmann::json figures;
    for (const auto& [name, rate] : {std::pair{"1 Hz", 1.0}, {"10 Hz", 10.0}}) {
        const nlohmann::json& row = figures[name] = LIMN_TRY(measure_flash_limit(device, rate));
        const double off_ms = row.at("off_ms");
        const double on_ms = row.at("on_ms");
        if (!quiet)
            fmt::println("{:<16}{:>9.3f}{:>9.3f}{:>9.2f}{:>14.3f}{:>7}", name, off_ms, on_ms, on_ms / off_ms,
                         row.value("added_gpu_ms", 0.0), row.value("acted", false));
    }
    return figures;
}

}  // namespace limn::bench
