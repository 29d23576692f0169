#include "render/uniforms.hpp"

#include <algorithm>
#include <cmath>

namespace limn::render {
namespace {

PlacementBlock placement_block(const scene::Binding& binding, Size canvas) {
    PlacementBlock block;
    const std::array<double, 9>& rows = binding.plane.from_canvas.rows;
    for (std::size_t index = 0; index < rows.size(); ++index)
        block.to_plane[index % 3][index / 3] = static_cast<float>(rows[index]);
    std::ranges::transform(binding.plane.mean_sides(canvas), block.plane_px.begin(), scene::narrowed);
    for (std::size_t slot = 0; slot < limits::image_inputs; ++slot) {
        const std::optional<scene::ImageInput>& image = binding.images[slot];
        if (!image) continue;
        block.images[slot] = {.size = {static_cast<float>(image->size.width), static_cast<float>(image->size.height)},
                              .placement = std::to_underlying(image->placement),
                              .fit = std::to_underlying(image->fit),
                              .alignment = static_cast<float>(image->alignment)};
    }
    return block;
}

}  // namespace

gpu::BindGroupLayout Uniforms::images_layout(const gpu::Device& device) {
    using gpu::Slot;
    return gpu::make_layout(
        device, {Slot::texture, Slot::sampler, Slot::texture, Slot::texture, Slot::texture, Slot::uniform_at_offset});
}

gpu::BindGroupLayout Uniforms::layout(const gpu::Device& device) {
    return gpu::make_layout(device, {gpu::Slot::uniform, gpu::Slot::uniform_at_offset, gpu::Slot::sampler});
}

Result<Uniforms> Uniforms::create(gpu::Device& device) {
    Uniforms made;
    made.device_ = &device;
    made.bindings_.reserve(limits::bindings + 1);
    made.placements_.reserve(limits::bindings + 1);
    made.placement_of_.resize(limits::bindings + 1);
    made.frame_buffer_ =
        LIMN_TRY(gpu::Buffer::create(device, "frame state", WGPUBufferUsage_Uniform, sizeof(FrameBlock)));
    made.binding_buffer_ = LIMN_TRY(gpu::Buffer::create(device, "binding values", WGPUBufferUsage_Uniform,
                                                        sizeof(BindingBlock) * (limits::bindings + 1)));
    made.placement_buffer_ = LIMN_TRY(gpu::Buffer::create(device, "planes and images", WGPUBufferUsage_Uniform,
                                                          sizeof(PlacementBlock) * (limits::bindings + 1)));
    made.no_image_ = LIMN_TRY(gpu::Picture::create(device, "no image", {1, 1}));
    Distances::FieldCache none;
    made.no_distances_ = LIMN_TRY(Distances::build(device, {}, {}, none));
    made.sampler_ = gpu::linear_sampler(device);
    made.images_layout_ = images_layout(device);
    made.no_images_ = LIMN_TRY(made.group_of({}));
    made.group_ = LIMN_TRY(gpu::make_bind_group(
        device, layout(device), {made.frame_buffer_, {made.binding_buffer_, sizeof(BindingBlock)}, made.sampler_}));
    return made;
}

std::vector<BindingBlock>& Uniforms::fill(const scene::Scene& scene, const scene::FrameValues& values) {
    using scene::narrowed;
    const Transport& transport = values.transport;
    const Size size = scene.pack->size;
    frame_ = {.time = static_cast<float>(transport.seconds),
              .bar_phase = static_cast<float>(fract(transport.bars())),
              .beat_phase = static_cast<float>(fract(transport.beats())),
              .bpm = static_cast<float>(transport.bpm),
              .levels = values.levels,
              .onsets = values.onsets,
              .resolution = {static_cast<float>(size.width), static_cast<float>(size.height), 0, 0}};

    const auto second = scene::CyclePosition::at(transport.seconds);
    bindings_.resize(scene.bindings.size());
    placements_.resize(1);
    for (std::size_t i = 0; i < bindings_.size(); ++i) {
        const auto& [min, max] = scene.bindings[i].extent;
        bindings_[i] = {.scalars = values.bindings[i].scalars,
                        .colors = scene.bindings[i].colors,
                        .opacity = values.bindings[i].opacity,
                        .layer_count = static_cast<std::uint32_t>(scene.bindings[i].members.size()),
                        .whole_seconds = static_cast<std::uint32_t>(second.count),
                        .second_fraction = static_cast<std::uint32_t>(second.phase * 0x1p32),
                        .detail = values.bindings[i].detail,
                        .extent = {narrowed(min.u), narrowed(min.v), narrowed(max.u), narrowed(max.v)}};
        for (const scene::DrivenColor& driven : scene.bindings[i].driven_colors)
            bindings_[i].colors[driven.slot] = values.bindings[i].colors[driven.slot];
        placement_of_[i] = scene.bindings[i].needs_placement ? placements_.size() : 0;
        if (has_placement(i)) placements_.push_back(placement_block(scene.bindings[i], size));
    }
    placement_of_[bindings_.size()] = 0;
    bindings_.emplace_back();
    return bindings_;
}

void Uniforms::upload() const {
    frame_buffer_.write_one(frame_);
    binding_buffer_.write(std::span(bindings_));
    placement_buffer_.write(std::span(placements_));
}

Result<gpu::BindGroup> Uniforms::group_of(const Pictures& pictures) const {
    const auto at = [&](std::size_t slot) {
        return gpu::Bound(pictures[slot] != nullptr ? *pictures[slot] : no_image_);
    };
    return gpu::make_bind_group(*device_, images_layout_,
                                {at(0), sampler_, at(1), at(2), at(3), {placement_buffer_, sizeof(PlacementBlock)}});
}

void Uniforms::bind(const gpu::Pass& pass, std::size_t binding, const Pictures& pictures,
                    const Distances* distances) const {
    pass.bind(3, (distances != nullptr ? *distances : no_distances_).group());
    // A feed may give another picture in each frame, so the group is made here. The pass keeps it alive.
    const auto images = pictures != Pictures{} ? group_of(pictures) : Result<gpu::BindGroup>();
    pass.bind(2, images && *images ? *images : no_images_, placement_of_[binding] * sizeof(PlacementBlock));
    bind_values(pass, binding);
}

void Uniforms::bind_values(const gpu::Pass& pass, std::size_t binding) const {
    pass.bind(0, group_, binding * sizeof(BindingBlock));
}

}  // namespace limn::render
