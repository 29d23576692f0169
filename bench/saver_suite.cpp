#include "bench/saver_suite.hpp"

#include <nlohmann/json.hpp>

#include <thread>

#include "bench/bench_files.hpp"
#include "bench/sampling.hpp"
#include "hosts/saver/saver.hpp"
#include "platform/this_process.hpp"

namespace limn::bench {
namespace {

using Json = nlohmann::json;

constexpr Size uhd{3840, 2160};
constexpr WGPUTextureFormat screen_format = WGPUTextureFormat_RGBA8Unorm;

Result<Json> time_on_gpu(gpu::Device& device) {
    const retro::Settings settings;
    const auto renderer = LIMN_TRY(retro::Renderer::create(device, settings, screen_format));
    const auto targets = LIMN_TRY(retro::Renderer::Targets::create(device, uhd));
    const auto copy = LIMN_TRY(gpu::Filter::create(
        device,
        {.label = "textured draw", .wgsl = text_of(bench_files, "textured_draw.wgsl"), .format = screen_format}));
    const gpu::Picture screen = LIMN_TRY(gpu::Picture::create(device, "the screen", uhd, screen_format));
    const gpu::Picture other = LIMN_TRY(gpu::Picture::create(device, "its copy", uhd, screen_format));
    gpu::UniformStream uniforms = LIMN_TRY(gpu::UniformStream::create(device));
    double seconds = 0;
    std::vector<Method> methods{{[&](gpu::Commands& commands) -> Result<> {
                                    seconds += 0.1;
                                    renderer.draw(commands, uniforms, settings, seconds, targets, {screen.view(), uhd});
                                    uniforms.upload();
                                    return {};
                                }},
                                {[&](gpu::Commands& commands) -> Result<> {
                                    const std::array pixel_size{1.0F / uhd.width, 1.0F / uhd.height};
                                    copy.draw(commands, uniforms, pixel_size, {&screen}, other.view());
                                    uniforms.upload();
                                    return {};
                                }}};
    LIMN_TRY(sample(device, methods));
    return Json{{"frame_ms", methods[0].median_ms()}, {"textured_draw_ms", methods[1].median_ms()}};
}

/// A core that sleeps between frames comes back with cold caches.
enum class Between : std::uint8_t { stay_awake, sleep };

/// All that a host's thread does for a frame, but for presenting it.
Result<double> time_on_cpu(gpu::Device& device, int frames, Between between) {
    gpu::OffscreenOutput output(device, uhd);
    hosts::Saver saver = LIMN_TRY(hosts::Saver::create(device, output, {}));
    std::vector<double> ms;
    for (int frame = 0; frame < frames; ++frame) {
        const Instant began = steady_now();
        LIMN_TRY(saver.tick(saver.due()));
        ms.push_back(in_ms(steady_now() - began));
        const gpu::Device::Serial marker = LIMN_TRY(gpu::Commands(device).submit());
        if (between == Between::sleep) device.wait();
        while (!device.has_finished(marker)) std::this_thread::yield();
    }
    return median_of(ms);
}

/// Resident megabytes after each tenth of the frames.
Result<std::vector<double>> watch_memory(gpu::Device& device, int frames) {
    constexpr int frames_in_flight = 4;
    gpu::OffscreenOutput output(device, Size{160, 90});
    hosts::Saver saver = LIMN_TRY(hosts::Saver::create(device, output, {}));
    std::vector<double> megabytes;
    for (int frame = 1; frame <= frames; ++frame) {
        LIMN_TRY(saver.tick(saver.due()));
        if (frame % frames_in_flight == 0) device.wait();
        if (frame % (frames / 10) == 0) megabytes.push_back(static_cast<double>(resident_bytes()) / limits::megabyte);
    }
    return megabytes;
}

}  // namespace

Result<Json> bench_saver(gpu::Device& device, bool quiet) {
    const bool is_software = device.adapter().is_software;
    const int small_frames = is_software ? 1000 : 100'000;
    const int timed_frames = is_software ? 5 : 1000;
    Json figures = LIMN_TRY(time_on_gpu(device));
    figures["cpu_ms"] = LIMN_TRY(time_on_cpu(device, timed_frames, Between::stay_awake));
    figures["cpu_after_sleep_ms"] = LIMN_TRY(time_on_cpu(device, timed_frames, Between::sleep));
    figures["small_frames"] = small_frames;
    figures["resident_mb"] = LIMN_TRY(watch_memory(device, small_frames));
    if (quiet) return figures;
    const double frame_ms = figures["frame_ms"];
    const double draw_ms = figures["textured_draw_ms"];
    fmt::println("\nThe saver at 3840x2160, median ms\nframe {:.2f}, textured draw {:.2f}, ratio {:.2f}", frame_ms,
                 draw_ms, frame_ms / draw_ms);
    fmt::println("CPU {:.3f}, or {:.3f} after a sleep", figures["cpu_ms"].get<double>(),
                 figures["cpu_after_sleep_ms"].get<double>());
    fmt::print("resident MB after each tenth of {} frames at 160x90:", small_frames);
    for (const double megabytes : figures["resident_mb"]) fmt::print(" {:.1f}", megabytes);
    fmt::println("");
    return figures;
}

}  // namespace limn::bench
