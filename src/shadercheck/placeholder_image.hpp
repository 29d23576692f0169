#pragma once

#include "base/limits.hpp"
#include "gpu/picture.hpp"
#include "scene/image_source.hpp"

namespace limn::shadercheck {

inline constexpr Size placeholder_size{2, 2};

/// The images that an effect gets while it is validated: four colours over the whole canvas. They have no source, since
/// no plan is built from them.
[[nodiscard]] inline std::array<std::optional<scene::ImageInput>, limits::image_inputs> placeholder_sources() {
    const scene::ImageInput image{.placement = scene::ImageInput::Placement::canvas, .size = placeholder_size};
    return {image, image, image, image};
}

[[nodiscard]] inline Result<gpu::Picture> make_placeholder_image(gpu::Device& device) {
    constexpr std::array<std::uint8_t, 16> texels{255, 60, 30,  255, 40,  255, 90,  255,
                                                  30,  70, 255, 255, 255, 255, 255, 255};
    gpu::Picture picture =
        LIMN_TRY(gpu::Picture::create(device, "a placeholder image", placeholder_size, WGPUTextureFormat_RGBA8Unorm));
    picture.write(0, texels);
    return picture;
}

}  // namespace limn::shadercheck
