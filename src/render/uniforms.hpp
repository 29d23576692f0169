#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gpu/commands.hpp"
#include "gpu/picture.hpp"
#include "gpu/pipeline.hpp"
#include "render/distances.hpp"
#include "scene/evaluator.hpp"

namespace limn::render {

/// limn_Image in contract.wgsl.
struct ImageBlock {
    std::array<float, 2> size{};  // 0 with no image.
    std::uint32_t placement = 0;
    std::uint32_t fit = 0;
    alignas(16) std::uint32_t texels = 0;
    std::uint32_t is_coverage = 0;
    float alignment = 0.5F;
};

/// limn_Binding in contract.wgsl, padded to the alignment that every GPU accepts for an offset.
struct alignas(256) BindingBlock {
    scene::Scalars scalars{};
    std::array<Color, limits::color_inputs> colors{};
    float opacity = 1;
    std::uint32_t layer_count = 0;
    std::uint32_t only_on_mask = 0;
    std::uint32_t whole_seconds = 0;
    std::uint32_t second_fraction = 0;  // In units of 2^-32.
    float detail = 0;
    alignas(16) std::array<float, 4> extent{};
};

/// limn_Placements in contract.wgsl. Only a binding that has an image or reads its plane has one, so the others pay
/// nothing for it.
struct alignas(256) PlacementBlock {
    /// A mat3x3: by columns, each padded to four floats.
    std::array<std::array<float, 4>, 3> to_plane{};
    std::array<float, 2> plane_px{};
    std::array<ImageBlock, limits::image_inputs> images{};
};

/// The picture of each of a binding's images, or null.
using Pictures = std::array<const gpu::Picture*, limits::image_inputs>;

/// Bind groups 0, 2 and 3 of every effect: the numbers of one frame, its images and its distances.
class Uniforms {
public:
    [[nodiscard]] static gpu::BindGroupLayout layout(const gpu::Device& device);
    [[nodiscard]] static gpu::BindGroupLayout images_layout(const gpu::Device& device);
    [[nodiscard]] static Result<Uniforms> create(gpu::Device& device);

    /// Fills one block for each binding, and then a plain one. They may be changed before upload().
    std::vector<BindingBlock>& fill(const scene::Scene& scene, const scene::FrameValues& values);
    /// The block of an image that the binding has. It too may be changed before upload().
    [[nodiscard]] ImageBlock& image(std::size_t binding, std::size_t slot) {
        return placements_[placement_of_[binding]].images[slot];
    }
    void upload() const;
    /// Whether bind_values() is not enough for this binding, even if its pictures and distances are bound already.
    [[nodiscard]] bool has_placement(std::size_t binding) const { return placement_of_[binding] != 0; }
    void bind(const gpu::Pass& pass, std::size_t binding, const Pictures& pictures = {},
              const Distances* distances = nullptr) const;
    /// The images and the distances stay as they were last bound.
    void bind_values(const gpu::Pass& pass, std::size_t binding) const;

private:
    /// FrameState in contract.wgsl.
    struct FrameBlock {
        float time = 0;
        float bar_phase = 0;
        float beat_phase = 0;
        float bpm = 0;
        std::array<float, band_count> levels{};
        std::array<float, band_count> onsets{};
        alignas(16) std::array<float, 4> resolution{};
    };

    [[nodiscard]] Result<gpu::BindGroup> group_of(const Pictures& pictures) const;

    const gpu::Device* device_ = nullptr;
    FrameBlock frame_;
    std::vector<BindingBlock> bindings_;
    /// The first is blank, and serves each binding that needs none.
    std::vector<PlacementBlock> placements_;
    /// For each binding, an index into those.
    std::vector<std::uint32_t> placement_of_;
    gpu::Buffer frame_buffer_;
    gpu::Buffer binding_buffer_;
    gpu::Buffer placement_buffer_;
    gpu::Sampler sampler_;
    gpu::BindGroup group_;
    gpu::BindGroupLayout images_layout_;
    gpu::Picture no_image_;
    gpu::BindGroup no_images_;
    Distances no_distances_;
};

}  // namespace limn::render
