#include <algorithm>
#include <cmath>

#include "gpu/filter.hpp"
#include "gpu/pipeline.hpp"
#include "retro/landscape.hpp"
#include "retro/scene.hpp"
#include "retro/specks.hpp"

namespace limn::retro {
namespace {

using landscape::cells_across;
using landscape::cells_deep;
using landscape::chunk_depth;

constexpr double cell_depth = chunk_depth / cells_deep;
constexpr WGPUTextureFormat points_format = WGPUTextureFormat_RGBA32Float;

/// Chunk in terrain.wgsl.
struct ChunkBlock {
    std::array<float, 3> phases;
    float z;
    alignas(16) std::uint32_t first_row;
};

/// Ground in terrain.wgsl.
struct GroundBlock {
    ViewBlock view;
    std::array<ChunkBlock, 2> chunks;
};

ChunkBlock block_of(const landscape::Chunk& chunk) {
    // Counted along the ground, so that a row that is thinned out stays so across a seam.
    const std::int64_t first_row = std::llround(std::floor(chunk.logical_z / chunk_depth)) * cells_deep;
    return {
        .phases = chunk.phases(), .z = static_cast<float>(chunk.z), .first_row = static_cast<std::uint32_t>(first_row)};
}

/// Rows are counted from a chunk's far edge.
std::uint32_t row_at(const landscape::Chunk& chunk, double z) {
    return static_cast<std::uint32_t>(
        std::clamp((z - chunk.z + (chunk_depth / 2)) / cell_depth, 0.0, 1.0 * cells_deep));
}

/// A flight over wireframe hills. One pass finds where each point of the grid is on the screen, and the next sweeps
/// the beam between them.
class Terrain final : public Scene {
public:
    Result<> build(gpu::Device& device, std::uint32_t seed) {
        seed_ = seed;
        specks_ = LIMN_TRY(Specks::create(device, seed));
        find_points_ = LIMN_TRY(
            gpu::Filter::create(device, {.label = "terrain points",
                                         .wgsl = beam_shader({"scenes/terrain.wgsl", "scenes/terrain_points.wgsl"}),
                                         .pictures = 0,
                                         .format = points_format}));
        points_ = LIMN_TRY(gpu::Texture::create(
            device,
            {.label = "terrain points", .size = {cells_across + 1, 2 * (cells_deep + 1)}, .format = points_format}));
        const gpu::BindGroupLayout uniforms = gpu::UniformStream::layout(device);
        const gpu::BindGroupLayout points = gpu::make_layout(device, {gpu::Slot::unfiltered_texture});
        points_group_ = LIMN_TRY(gpu::make_bind_group(device, points, {points_}));
        lines_ = LIMN_TRY(
            gpu::make_pipeline(device, {.label = "terrain lines",
                                        .wgsl = beam_shader({"scenes/terrain.wgsl", "scenes/terrain_lines.wgsl"}),
                                        .layouts = {uniforms.get(), points.get()},
                                        .format = WGPUTextureFormat_RGBA16Float,
                                        .additive = true,
                                        .topology = WGPUPrimitiveTopology_TriangleList}));
        return {};
    }

    void draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Moment& moment,
              const gpu::Picture& target) const override {
        const double flown = landscape::distance_flown(moment.seconds, moment.speed);
        const auto chunks = landscape::chunks_at(flown, seed_);
        const GroundBlock ground{.view = ViewBlock::of(landscape::camera_at(moment.seconds, target.size()), moment.ink),
                                 .chunks = {block_of(chunks[0]), block_of(chunks[1])}};
        find_points_.draw(commands, uniforms, ground, {}, points_.view());

        const gpu::Pass pass = commands.begin_pass("terrain", target.view());
        pass.use(lines_);
        uniforms.bind(pass, ground);
        pass.bind(1, points_group_);
        // Each point begins two lines of two triangles.
        constexpr std::uint32_t vertices_a_row = (cells_across + 1) * 12;
        for (std::uint32_t index = 0; index < chunks.size(); ++index) {
            const std::uint32_t first = row_at(chunks[index], -landscape::sight);
            const std::uint32_t end = row_at(chunks[index], cell_depth);
            pass.draw_from(((index * (cells_deep + 1)) + first) * vertices_a_row, (end - first) * vertices_a_row);
        }
        specks_.draw(pass, uniforms, ground.view, moment.seconds, flown);
    }

private:
    std::uint32_t seed_ = 0;
    gpu::Filter find_points_;
    gpu::Texture points_;
    gpu::BindGroup points_group_;
    gpu::Pipeline lines_;
    Specks specks_;
};

}  // namespace

Result<std::unique_ptr<Scene>> make_terrain(gpu::Device& device, std::uint32_t seed) {
    auto terrain = std::make_unique<Terrain>();
    LIMN_TRY(terrain->build(device, seed));
    return terrain;
}

}  // namespace limn::retro
