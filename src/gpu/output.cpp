#include "gpu/output.hpp"

namespace limn::gpu {

Result<std::optional<Target>> OffscreenOutput::acquire(Size content) {
    const Size size = size_.value_or(content);
    if (texture_.size() != size) {
        texture_ =
            LIMN_TRY(Texture::create(device_, {.label = "the offscreen output", .size = size, .format = format()}));
    }
    return Target{.view = texture_.view(), .size = size};
}

}  // namespace limn::gpu
