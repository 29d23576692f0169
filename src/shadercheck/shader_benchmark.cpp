#include "shadercheck/shader_benchmark.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/readback.hpp"
#include "render/effect_pipeline.hpp"
#include "shadercheck/min_stable_duration.hpp"
#include "shadercheck/placeholder_image.hpp"
#include "surface/sample_wall.hpp"

namespace limn::shadercheck {
namespace {

using namespace std::chrono_literals;
using render::Span;
using Start = gpu::Commands::Start;

constexpr Size canvas_size{128, 128};
constexpr int patch_px = 8;
constexpr std::uint32_t patches = (canvas_size.width / patch_px) * (canvas_size.height / patch_px);

/// Slice 0 has a mask of every value. The others have none, and differ in seed and place.
constexpr std::uint32_t dark_layers = 3;

/// The instances: each layer in patches, then the whole of slice 0 many times over.
constexpr std::uint32_t first_dark_patch = patches;
constexpr std::uint32_t first_whole_canvas = patches * (1 + dark_layers);
constexpr std::uint32_t whole_canvases = 256;
constexpr std::uint32_t no_pixels = first_whole_canvas + whole_canvases;

Result<surface::Pack> benchmark_pack() {
    Image ramp = Image::blank(canvas_size, 1);
    for (int y = 0; y < canvas_size.height; ++y) {
        for (int x = 0; x < canvas_size.width; ++x) *ramp.at(x, y) = std::clamp((4 * x) - 16, 0, 255);
    }
    surface::Pack pack{.size = canvas_size, .layers = {{.id = "ramp", .mask = surface::Mask(ramp)}}};
    for (std::uint32_t i = 0; i < dark_layers; ++i) {
        const double centre = 0.3 + (0.2 * i);
        pack.layers.push_back(
            {.id = fmt::format("{} dark", i),
             .placement = {.min = {centre - 0.2, 0.3}, .max = {centre + 0.2, 0.7}, .centroid = {centre, 0.5}},
             .mask = surface::Mask(Image::blank(canvas_size, 1))});
    }
    LIMN_TRY(surface::add_sample_wall(pack));
    return pack;
}

std::vector<Span> benchmark_instances() {
    std::vector<Span> instances;
    for (std::uint32_t slice = 0; slice <= dark_layers; ++slice) {
        for (std::uint32_t i = 0; i < patches; ++i) {
            // An odd stride visits every patch, and spreads any few of them over the canvas.
            const int patch = static_cast<int>(((i * 101) + 120) % patches);
            const int x = patch * patch_px % canvas_size.width;
            const int y = patch * patch_px / canvas_size.width * patch_px;
            instances.push_back(Span::of({x, y, x + patch_px, y + patch_px}, slice, slice % dark_layers));
        }
    }
    instances.resize(no_pixels, Span::of(Rect::covering(canvas_size), 0, 0));
    instances.push_back(Span::of({}, 0, 0));
    return instances;
}

}  // namespace

Result<double> estimate_ns_per_pixel(const PatchTimer& time_patches, std::uint32_t first_count, bool is_software) {
    // On a busy CPU every run of a software GPU may wait the same few milliseconds for a core. That must not pass for
    // the cost of a few pixels, so there a small draw has to take far longer to count.
    constexpr std::chrono::nanoseconds outlasts_scheduling = 25ms;
    for (std::uint32_t count = first_count;; count *= 2) {
        const std::chrono::nanoseconds taken = LIMN_TRY(time_patches(count));
        const bool is_long_enough =
            is_software && count < patches ? taken > outlasts_scheduling : taken > slice_time / 2;
        if (is_long_enough || count * 2 > whole_canvases * patches)
            return std::max(static_cast<double>(taken.count()), 0.0) / (1.0 * patch_px * patch_px * count);
    }
}

Result<ShaderBenchmark> ShaderBenchmark::create(gpu::Device& device, Heartbeat heartbeat) {
    ShaderBenchmark made;
    made.device_ = &device;
    made.heartbeat_ = std::move(heartbeat);
    const scene::Binding binding{.members = std::vector<surface::Slice>(dark_layers),
                                 .colors = {{{1, 0.8F, 0.6F, 1},
                                             {0.3F, 0.9F, 0.5F, 1},
                                             {0.7F, 0.2F, 1, 1},
                                             {0.5F, 0.6F, 0.1F, 1},
                                             {0.9F, 0.4F, 0.1F, 1},
                                             {0.1F, 0.7F, 0.9F, 1},
                                             {0.8F, 0.8F, 0.3F, 1},
                                             {0.4F, 0.3F, 0.6F, 1}}},
                                 .images = placeholder_sources()};
    made.image_ = LIMN_TRY(make_placeholder_image(device));
    made.scene_ = {.pack = std::make_shared<surface::Pack>(LIMN_TRY(benchmark_pack())), .bindings = {binding}};
    made.distances_ = LIMN_TRY(render::Distances::of_first_layer(device, *made.scene_.pack));
    made.uniforms_ = LIMN_TRY(render::Uniforms::create(device));
    made.masks_ = LIMN_TRY(render::MaskStore::upload(device, *made.scene_.pack));
    made.dense_masks_ = LIMN_TRY(render::upload_dense_masks(device, *made.scene_.pack));
    Report none;
    made.maps_ = LIMN_TRY(render::SurfaceMaps(device, made.scene_.pack).textures(render::SurfaceMaps::all(), none));
    made.mask_group_ = LIMN_TRY(made.masks_.bind(device, &made.dense_masks_, made.maps_));
    made.instances_ =
        LIMN_TRY(gpu::Buffer::holding<Span>(device, "the test card", WGPUBufferUsage_Vertex, benchmark_instances()));
    made.target_ = LIMN_TRY(gpu::Texture::create(
        device, {.label = "the test card", .size = canvas_size, .format = render::composite_format}));
    return made;
}

void ShaderBenchmark::set(const Sample& sample) {
    const float loud = sample.loudness;
    uniforms_.fill(scene_, {.transport = {.seconds = sample.seconds},
                            .levels = {loud, loud, loud},
                            .onsets = {loud, loud, loud},
                            .bindings = {{.scalars = sample.scalars}}});
    uniforms_.upload();
}

Result<std::chrono::nanoseconds> ShaderBenchmark::draw(const gpu::Pipeline& pipeline, std::uint32_t first,
                                                       std::uint32_t count, Start start) {
    gpu::Commands commands(*device_);
    {
        const gpu::Pass pass = commands.begin_pass("vetting", target_.view(), start);
        pass.use(pipeline);
        uniforms_.bind(pass, 0, {&image_, &image_, &image_, &image_}, &distances_);
        pass.bind(1, mask_group_);
        pass.use_instances(instances_);
        pass.draw(4, count, first);
    }
    const Instant began = steady_now();
    LIMN_TRY(commands.submit());
    device_->wait();
    const auto taken = steady_now() - began;
    heartbeat_();
    return taken;
}

Result<> ShaderBenchmark::warm_up(const gpu::Pipeline& pipeline) {
    set({});
    LIMN_TRY(draw(pipeline, no_pixels, 1, Start::from_black));
    return {};
}

Result<> ShaderBenchmark::draw_in_slices(const gpu::Pipeline& pipeline, std::span<const Sample> samples,
                                         std::uint32_t first, std::uint32_t count) {
    // A slow shader is sampled more thinly, not for longer.
    constexpr auto time_for_a_sample = 100ms;
    for (const Sample& sample : samples) {
        set(sample);
        const Instant deadline = steady_now() + time_for_a_sample;
        std::uint32_t done = 0;
        do {
            const std::uint32_t now = std::min(slice_patches_, count - done);
            const auto taken = LIMN_TRY(draw(pipeline, first + done, now));
            done += now;
            if (taken < slice_time / 2 && now == slice_patches_) slice_patches_ *= 2;
            if (taken > slice_time * 2) slice_patches_ = std::max(slice_patches_ / 2, 1U);
        } while (done < count && steady_now() < deadline);
    }
    return {};
}

Result<double> ShaderBenchmark::time_a_pixel(const gpu::Pipeline& pipeline) {
    // A stall in a small draw would be multiplied up to a whole frame, and be kept in the cache.
    const auto quickest = [&](std::uint32_t first, std::uint32_t count) {
        return min_stable_duration([&] { return draw(pipeline, first, count); }, slice_time / 2);
    };
    const auto overhead = LIMN_TRY(quickest(no_pixels, 1));
    const auto time_patches = [&](std::uint32_t count) {
        return (count < patches ? quickest(0, count) : quickest(first_whole_canvas, count / patches))
            .transform([&](std::chrono::nanoseconds taken) { return taken - overhead; });
    };
    return estimate_ns_per_pixel(time_patches, std::min(slice_patches_, patches), device_->adapter().is_software);
}

Result<Findings> ShaderBenchmark::examine(const gpu::Pipeline& pipeline, const InputRange& inputs) {
    // An input that is at 0 today may be turned up tomorrow, and light that depends on it should be seen.
    scene::Scalars lively = inputs.max;
    std::ranges::replace(lively, 0.0F, 1.0F);
    const auto part_way = [&](float share) {
        scene::Scalars scalars;
        std::ranges::transform(inputs.min, lively, scalars.begin(),
                               [&](float a, float b) { return std::lerp(a, b, share); });
        return scalars;
    };
    const std::array<Sample, 8> samples{{{inputs.max, 1.3},
                                         {inputs.min, 0, 0},
                                         {lively, 0.41},
                                         {part_way(0.37F), 2.77, 0.4F},
                                         {part_way(0.81F), 7.9},
                                         {part_way(0.12F), 19.13, 0},
                                         {inputs.max, 64.57, 0.7F},
                                         {inputs.max, 3600.19}}};
    slice_patches_ = 1;
    Findings findings{.tried = inputs};
    LIMN_TRY(draw_in_slices(pipeline, samples, 0, patches));
    findings.ns_per_pixel = LIMN_TRY(time_a_pixel(pipeline));

    LIMN_TRY(draw(pipeline, no_pixels, 1, Start::from_black));
    LIMN_TRY(draw_in_slices(pipeline, samples, first_dark_patch, patches * dark_layers));
    const std::vector<float> light = LIMN_TRY(gpu::read_half_floats(*device_, target_));
    for (std::size_t i = 0; i < light.size(); ++i) findings.lights_without_mask |= i % 4 != 3 && light[i] != 0;
    return findings;
}

}  // namespace limn::shadercheck
