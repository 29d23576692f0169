#pragma once

#include "gpu/resources.hpp"

namespace limn::gpu {

/// A texture that is a bind group by itself: the texture at binding 0, and a bilinear sampler at 1.
class Picture : public Texture {
public:
    Picture() = default;

    [[nodiscard]] static BindGroupLayout layout(const Device& device);
    [[nodiscard]] static Result<Picture> create(Device& device, std::string_view label, Size size,
                                                WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float);

    [[nodiscard]] const BindGroup& group() const { return group_; }

private:
    explicit Picture(Texture texture) : Texture(std::move(texture)) {}

    BindGroup group_;
};

}  // namespace limn::gpu
