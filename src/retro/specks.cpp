#include "retro/specks.hpp"

#include <cmath>

#include "filters/lcg.hpp"
#include "gpu/pipeline.hpp"

namespace limn::retro {
namespace {

constexpr double dust_depth = 200;

/// Sky in specks.wgsl.
struct SkyBlock {
    ViewBlock view;
    float sway;
    float flown;
    std::uint32_t stars;
};

}  // namespace

std::vector<Specks::Speck> Specks::scatter(std::uint32_t seed) {
    filters::Lcg random(seed);
    const auto next = [&](double from, double to) { return static_cast<float>(random.between(from, to)); };
    std::vector<Speck> specks;
    specks.reserve(stars + dust);
    while (specks.size() < stars) specks.push_back({{next(-200, 200), next(5, 75), -next(10, 410)}, 0.13F});
    while (specks.size() < stars + dust)
        specks.push_back({{next(-30, 30), next(1, 19), -next(5, 5 + dust_depth)}, 0.06F});
    return specks;
}

Result<Specks> Specks::create(gpu::Device& device, std::uint32_t seed) {
    const gpu::BindGroupLayout uniforms = gpu::UniformStream::layout(device);
    Specks specks;
    specks.pipeline_ = LIMN_TRY(gpu::make_pipeline(device, {.label = "specks",
                                                            .wgsl = beam_shader({"specks.wgsl"}),
                                                            .layouts = {uniforms.get()},
                                                            .format = WGPUTextureFormat_RGBA16Float,
                                                            .additive = true,
                                                            .instance_attributes = {{WGPUVertexFormat_Float32x4, 0, 0}},
                                                            .instance_bytes = sizeof(Speck)}));
    specks.instances_ = LIMN_TRY(gpu::Buffer::holding<Speck>(device, "specks", WGPUBufferUsage_Vertex, scatter(seed)));
    return specks;
}

void Specks::draw(const gpu::Pass& pass, gpu::UniformStream& uniforms, const ViewBlock& view, double seconds,
                  double distance_flown) const {
    pass.use(pipeline_);
    uniforms.bind(pass, SkyBlock{.view = view,
                                 .sway = static_cast<float>(std::sin(seconds * 0.07) * 4),
                                 .flown = static_cast<float>(std::fmod(distance_flown, dust_depth)),
                                 .stars = stars});
    pass.use_instances(instances_);
    pass.draw(4, stars + dust);
}

}  // namespace limn::retro
