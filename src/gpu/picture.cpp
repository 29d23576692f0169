#include "gpu/picture.hpp"

#include "gpu/pipeline.hpp"

namespace limn::gpu {

BindGroupLayout Picture::layout(const Device& device) {
    return make_layout(device, {Slot::texture, Slot::sampler});
}

Result<Picture> Picture::create(Device& device, std::string_view label, Size size, WGPUTextureFormat format) {
    Picture picture(LIMN_TRY(Texture::create(device, {.label = label, .size = size, .format = format})));
    picture.group_ = LIMN_TRY(make_bind_group(device, layout(device), {picture, linear_sampler(device)}));
    return picture;
}

}  // namespace limn::gpu
