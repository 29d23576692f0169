#include "bench/fixture_suite.hpp"

#include <nlohmann/json.hpp>
#include <thread>

#include "bench/allocations.hpp"
#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"
#include "dmx/rig.hpp"
#include "playout/player.hpp"
#include "project/fixture_samples.hpp"

namespace limn::bench {
namespace {

/// Each fills one universe, and crosses the whole canvas.
std::vector<dmx::Fixture> full_strips(int count) {
    using enum dmx::Channel::Role;
    std::vector<dmx::Fixture> strips;
    for (int index = 0; index < count; ++index) {
        const double v = (index + 0.5) / count;
        strips.push_back({.id = std::to_string(index),
                          .place = dmx::Fixture::Strip{{{0, v}, {1, 1 - v}}},
                          .layout = {{red}, {green}, {blue}},
                          .address = {index + 1, 1},
                          .pixels = dmx_channels / 3});
    }
    return strips;
}

double thread_ms_of(const auto& work) {
    const double began_s = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
    work();
    return 1000 * (cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - began_s);
}

struct FixtureRun {
    struct Figures {
        std::vector<double> render_ms;
        std::vector<double> gpu_ms;
        std::vector<double> control_ms;
        std::size_t allocations = 0;
    };

    /// It sleeps between frames as a show does. So only the player polls the GPU, and all of the readback is in its
    /// time.
    Result<> play(int frames) {
        constexpr std::chrono::microseconds period{16667};
        while (frames > 0) {
            std::this_thread::sleep_for(period);
            Result<playout::Player::Frame> frame;
            const std::size_t allocations_before = allocations_so_far();
            const double render_ms = thread_ms_of([&] { frame = player->frame(now); });
            figures.allocations += allocations_so_far() - allocations_before;
            if (LIMN_TRY(std::move(frame)) == playout::Player::Frame::gpu_busy) continue;
            figures.render_ms.push_back(render_ms);
            for (const playout::PlayReport::GpuTime& time : player->take_report().gpu_times)
                figures.gpu_ms.push_back(time.all_ms.value_or(0));
            if (sampler) make_levels();
            now += period;
            --frames;
        }
        return {};
    }

    void make_levels() {
        std::optional<render::LightSampler::Reading> reading;
        const double control_ms = thread_ms_of([&] {
            reading = sampler->take();
            if (reading) rig.receive(reading->shown_at, std::move(reading->lights));
            if (rig.tick({}, now)) levels = rig.levels();
        });
        if (reading) figures.control_ms.push_back(control_ms);
    }

    std::unique_ptr<playout::Player> player;
    std::shared_ptr<render::LightSampler> sampler;
    dmx::Rig rig;
    dmx::Universes levels;
    Instant now{};
    Figures figures;
};

}  // namespace

Result<nlohmann::json> bench_fixtures(gpu::Device& device, bool quiet) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({1920, 1080}, 1));
    const nlohmann::json scene = one_binding_of(
        {{"wgsl", "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> { return vec4(uv, 1.0, 1.0) * cycle(2.0); }"},
         {"bounds", "canvas"}});
    playout::Leg leg{.id = 1, .plan = LIMN_TRY(plan_of(device, reading_of(pack, scene)))};
    leg.clock.set_speed({}, 1);

    const std::vector<dmx::Fixture> strips = full_strips(32);
    Report report;
    const render::SamplePoints points = project::sample_points_of(strips, *leg.plan->scene, report);
    gpu::OffscreenOutput output(device, pack->size);
    std::array<FixtureRun, 2> runs;
    FixtureRun& on = runs[1];
    on.sampler =
        LIMN_TRY(render::LightSampler::create(device, LIMN_TRY(render::LightSampler::compile(device)), points));
    on.rig.set_fixtures(strips);
    for (FixtureRun& run : runs) {
        run.player = LIMN_TRY(playout::Player::create(device, output));
        run.player->render_state.put({.live = leg, .design = leg, .light_sampler = run.sampler});
        LIMN_TRY(run.play(20));
        run.figures = {};
    }
    for (int round = 0; round < (device.adapter().is_software ? 5 : 15); ++round) {
        for (FixtureRun& run : runs) LIMN_TRY(run.play(30));
    }
    if (on.figures.control_ms.empty()) return fail(Code::system, "no light was read back for the fixtures");

    const auto pair_of = [&](std::vector<double> FixtureRun::Figures::* times) {
        return std::pair(median_of(runs[0].figures.*times), median_of(runs[1].figures.*times));
    };
    const auto [render_off, render_on] = pair_of(&FixtureRun::Figures::render_ms);
    const auto [gpu_off, gpu_on] =
        device.adapter().has_timestamps ? pair_of(&FixtureRun::Figures::gpu_ms) : std::pair(0.0, 0.0);
    const double control_ms = median_of(on.figures.control_ms);
    if (!quiet) {
        fmt::println("\n{} universes: {} pixels from {} samples at 1920x1080\n{:<16}{:>9}{:>9}{:>10}", on.levels.size(),
                     points.ends().size(), points.samples().size(), "", "off ms", "on ms", "added ms");
        for (const auto& [name, without, with] : {std::tuple{"render thread", render_off, render_on},
                                                  {"GPU", gpu_off, gpu_on},
                                                  {"control thread", 0.0, control_ms}})
            fmt::println("{:<16}{:>9.3f}{:>9.3f}{:>10.3f}", name, without, with, with - without);
        fmt::println("{} readings and {} allocations in {} frames", on.figures.control_ms.size(),
                     on.figures.allocations, on.figures.render_ms.size());
    }
    return nlohmann::json{{"universes", on.levels.size()},
                          {"samples", points.samples().size()},
                          {"render_off_ms", render_off},
                          {"render_on_ms", render_on},
                          {"added_render_ms", render_on - render_off},
                          {"added_gpu_ms", gpu_on - gpu_off},
                          {"control_ms", control_ms},
                          {"allocations", on.figures.allocations},
                          {"readings", on.figures.control_ms.size()},
                          {"frames", on.figures.render_ms.size()}};
}

}  // namespace limn::bench
