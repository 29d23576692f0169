#pragma once

#include "gpu/picture.hpp"
#include "scene/image_source.hpp"

namespace limn::shadercheck {

/// The image that an effect gets while it is validated: four colours over the whole canvas. It has no source, since
/// no plan is built from it.
[[nodiscard]] inline scene::ImageInput placeholder_source() {
    return {.placement = scene::ImageInput::Placement::canvas, .size = {2, 2}};
}

[[nodiscard]] inline Result<gpu::Picture> make_placeholder_image(gpu::Device& device) {
    constexpr std::array<std::uint8_t, 16> texels{255, 60, 30,  255, 40,  255, 90,  255,
                                                  30,  70, 255, 255, 255, 255, 255, 255};
    gpu::Picture picture = LIMN_TRY(
        gpu::Picture::create(device, "a placeholder image", placeholder_source().size, WGPUTextureFormat_RGBA8Unorm));
    picture.write(0, texels);
    return picture;
}

}  // namespace limn::shadercheck
