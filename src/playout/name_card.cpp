#include "playout/name_card.hpp"

#include <algorithm>

#include "gpu/upload.hpp"
#include "text/caption.hpp"

namespace limn::playout {

Result<gpu::Texture> make_name_card(gpu::Device& device, const NameCard& content) {
    constexpr int longer_side = 1024;
    constexpr int min_side = 64;
    const Size shape = content.shape;
    const auto side = [&](int pixels) {
        return std::max(pixels * longer_side / std::max(shape.width, shape.height), min_side);
    };
    const Size size{side(shape.width), side(shape.height)};
    // The name keeps clear of the overlaps at the sides, and of its partner's name in a stack.
    const int top = size.height * (content.is_stacked ? 9 : 3) / 16;
    const int below_name = top + (size.height / 4);
    Image card = Image::blank(size, 3);
    text::draw_line(card, {size.width / 5, top, size.width * 4 / 5, below_name}, content.id, {255, 255, 255},
                    text::Align::center);
    text::draw_line(card, {size.width / 5, below_name, size.width * 4 / 5, below_name + (size.height / 8)},
                    content.place, {255, 255, 255}, text::Align::center);

    std::vector<std::uint8_t> grey(size.area());
    for (std::size_t index = 0; index < grey.size(); ++index) grey[index] = card.bytes[3 * index];
    gpu::Texture texture = LIMN_TRY(
        gpu::Texture::create(device, {.label = "an output's name", .size = size, .format = WGPUTextureFormat_R8Unorm}));
    LIMN_TRY(gpu::upload_once(device, texture, std::as_bytes(std::span(grey))));
    return texture;
}

}  // namespace limn::playout
