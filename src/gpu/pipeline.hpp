#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "gpu/resources.hpp"

namespace limn::gpu {

enum class Slot : std::uint8_t {
    uniform,
    uniform_at_offset,  // The offset is given with each draw.
    storage,            // Read only.
    texture,
    unfiltered_texture,
    texture_array,
    sampler,
    integer_texture_array,
    // These two are for compute shaders only.
    writable_storage,
    writable_texture_array,  // R32Uint, which every GPU can both read and write.
};

/// Bindings are numbered in the order given, and every stage that may use one sees it.
[[nodiscard]] BindGroupLayout make_layout(const Device& device, std::initializer_list<Slot> slots);

/// Something to put in a slot.
struct Bound {
    Bound(const Buffer& buffer, std::size_t bytes) : entry{.buffer = buffer.get(), .size = bytes} {}
    Bound(const Buffer& buffer) : Bound(buffer, buffer.bytes()) {}
    Bound(const Texture& texture) : entry{.textureView = texture.view()} {}
    Bound(const Sampler& sampler) : entry{.sampler = sampler.get()} {}

    WGPUBindGroupEntry entry;
};

[[nodiscard]] Result<BindGroup> make_bind_group(const Device& device, const BindGroupLayout& layout,
                                                std::initializer_list<Bound> resources);

/// A pipeline that draws triangles with the entry points `vs_main` and `fs_main`.
struct PipelineSpec {
    std::string_view label;
    std::string_view wgsl;
    std::vector<WGPUBindGroupLayout> layouts;
    WGPUTextureFormat format = WGPUTextureFormat_Undefined;
    /// Adds to the target; otherwise it replaces it.
    bool additive = false;
    WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleStrip;
    /// With any, one buffer of instances of this size.
    std::vector<WGPUVertexAttribute> instance_attributes;
    std::size_t instance_bytes = 0;
};

/// The compiler can crash on WGSL that has not been vetted. An error holds its whole message.
[[nodiscard]] Result<Pipeline> make_pipeline(const Device& device, const PipelineSpec& spec);

struct ComputeSpec {
    std::string_view wgsl;
    /// Also the pipeline's label.
    std::string_view entry_point;
    std::vector<WGPUBindGroupLayout> layouts;
};

[[nodiscard]] Result<ComputePipeline> make_compute_pipeline(const Device& device, const ComputeSpec& spec);

}  // namespace limn::gpu
