#include "render/uniforms.hpp"

#include <cmath>

namespace limn::render {

gpu::BindGroupLayout Uniforms::layout(const gpu::Device& device) {
    return gpu::make_layout(device, {gpu::Slot::uniform, gpu::Slot::uniform_at_offset, gpu::Slot::sampler});
}

Result<Uniforms> Uniforms::create(gpu::Device& device) {
    Uniforms made;
    made.bindings_.reserve(limits::bindings + 1);
    made.frame_buffer_ =
        LIMN_TRY(gpu::Buffer::create(device, "frame state", WGPUBufferUsage_Uniform, sizeof(FrameBlock)));
    made.binding_buffer_ = LIMN_TRY(gpu::Buffer::create(device, "binding values", WGPUBufferUsage_Uniform,
                                                        sizeof(BindingBlock) * (limits::bindings + 1)));
    made.no_image_ = LIMN_TRY(gpu::Picture::create(device, "no image", {1, 1}));
    Distances::FieldCache none;
    made.no_distances_ = LIMN_TRY(Distances::build(device, {}, {}, none));
    made.sampler_ = gpu::linear_sampler(device);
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
    for (std::size_t i = 0; i < bindings_.size(); ++i) {
        const auto& [min, max] = scene.bindings[i].extent;
        bindings_[i] = {.scalars = values.bindings[i].scalars,
                        .colors = scene.bindings[i].colors,
                        .opacity = values.bindings[i].opacity,
                        .layer_count = static_cast<std::uint32_t>(scene.bindings[i].members.size()),
                        .whole_seconds = static_cast<std::uint32_t>(second.count),
                        .second_fraction = static_cast<std::uint32_t>(second.phase * 0x1p32),
                        .extent = {narrowed(min.u), narrowed(min.v), narrowed(max.u), narrowed(max.v)}};
        if (const auto& image = scene.bindings[i].image) {
            bindings_[i].image_on_canvas = image->placement == scene::ImageInput::Placement::canvas ? 1 : 0;
            bindings_[i].image_covers = image->fit == scene::ImageInput::Fit::cover ? 1 : 0;
            bindings_[i].image_size = {static_cast<float>(image->size.width), static_cast<float>(image->size.height)};
        }
    }
    bindings_.emplace_back();
    return bindings_;
}

void Uniforms::upload() const {
    frame_buffer_.write_one(frame_);
    binding_buffer_.write(std::span(bindings_));
}

void Uniforms::bind(const gpu::Pass& pass, std::size_t binding, const gpu::Picture* image,
                    const Distances* distances) const {
    pass.bind(3, (distances != nullptr ? *distances : no_distances_).group());
    pass.bind(2, (image != nullptr ? *image : no_image_).group());
    bind_values(pass, binding);
}

void Uniforms::bind_values(const gpu::Pass& pass, std::size_t binding) const {
    pass.bind(0, group_, binding * sizeof(BindingBlock));
}

}  // namespace limn::render
