#include "bench/frame_suite.hpp"

#include <nlohmann/json.hpp>

#include "bench/allocations.hpp"
#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"
#include "playout/player.hpp"

namespace limn::bench {
namespace {

using Json = nlohmann::json;

/// Each binding has an equal share of the pack's regions, and a driver.
Json driven_bindings(int count, int tags) {
    Json bindings;
    for (int index = 0; index < count; ++index) {
        bindings.push_back(
            {{"id", std::to_string(index)},
             {"select", tags == 1 ? Json{{"all", true}} : Json{{"tag", fmt::format("{}/{}", index % tags, tags)}}},
             {"effect", "flash"},
             {"params", {{"envelope", {{"driver", "clock.bars"}, {"n", index + 1}}}}}});
    }
    return {{"bindings", bindings}};
}

Json every_feature() {
    return Json::parse(R"({"bindings": [
        {"id": "sap", "select": {"tag": "0/10"}, "effect": "sapFlow", "opacity": {"driver": "clock.integrate", "rate": {"driver": "audio.band", "band": "low"}}},
        {"id": "pick", "select": {"all": true, "pick": {"mode": "random_each", "rate": {"driver": "clock.beats"}}}, "effect": "wobble"},
        {"id": "keys", "select": {"tag": "1/10"}, "effect": "flash", "params": {"envelope": {"driver": "midi.note"}, "base": {"driver": "osc.value", "address": "/a/long/enough/address"}}},
        {"id": "land", "select": {"tag": "2/10"}, "effect": "videoClip", "params": {"image": {"generator": "terrain"}}},
        {"id": "echo", "select": {"tag": "3/10"}, "effect": "videoClip", "params": {"image": {"layerRef": "sap"}}}],
        "post": [{"id": "glow", "effect": "bloom"}, {"id": "tube", "effect": "crt", "select": {"tag": "2/10"}}]})");
}

}  // namespace

Result<Json> measure_frames(gpu::Device& device, const std::shared_ptr<const render::Plan>& plan) {
    constexpr int warm_up = 30;
    const int frames = device.adapter().is_software ? 90 : 1000;
    gpu::OffscreenOutput output(device, plan->scene->pack->size);
    const auto player = LIMN_TRY(playout::Player::create(device, output));
    playout::Leg leg{.id = 1, .plan = plan};
    leg.clock.set_speed({}, 1);
    player->render_state.put({.live = leg, .design = leg, .idle_beat = true});
    std::vector<double> cpu_ms;
    std::size_t allocations = 0;
    std::uint64_t composites = 0;
    std::uint64_t composites_before = 0;
    for (int frame = 0; frame < warm_up + frames; ++frame) {
        const double began_s = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
        const std::size_t allocations_before = allocations_so_far();
        LIMN_TRY(player->frame(from_seconds(frame / 60.0)));
        if (frame >= warm_up) {
            allocations += allocations_so_far() - allocations_before;
            cpu_ms.push_back(1000 * (cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - began_s));
        }
        device.wait();
        composites = player->take_report().live_composites;
        if (frame < warm_up) composites_before = composites;
    }
    return Json{{"cpu_ms", median_of(cpu_ms)},
                {"allocations", allocations},
                {"composites", composites - composites_before},
                {"frames", frames}};
}

Result<Json> bench_frames(gpu::Device& device, bool quiet) {
    // Small, since what a frame costs the CPU does not depend on its size.
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({320, 180}, 100));
    for (std::size_t slice = 0; slice < pack->layers.size(); ++slice)
        pack->layers[slice].tags = {fmt::format("{}/10", slice % 10), fmt::format("{}/100", slice)};
    if (!quiet)
        fmt::println("\nThe render thread\n{:<28}{:>9}{:>13}{:>12}{:>8}", "", "CPU ms", "allocations", "composites",
                     "frames");
    Json figures;
    for (const auto& [name, scene] :
         std::initializer_list<std::pair<const char*, Json>>{{"1 pass", driven_bindings(1, 100)},
                                                             {"10 bindings of 100 regions", driven_bindings(10, 1)},
                                                             {"100 bindings of 10 regions", driven_bindings(100, 10)},
                                                             {"1000 bindings of 1 region", driven_bindings(1000, 100)},
                                                             {"every feature", every_feature()},
                                                             {"still", one_binding_of("tint")}}) {
        const Json& row = figures[name] =
            LIMN_TRY(measure_frames(device, LIMN_TRY(plan_of(device, reading_of(pack, scene)))));
        if (!quiet)
            fmt::println("{:<28}{:>9.3f}{:>13}{:>12}{:>8}", name, row.value("cpu_ms", 0.0), row.value("allocations", 0),
                         row.value("composites", 0), row.value("frames", 0));
    }
    return figures;
}

}  // namespace limn::bench
