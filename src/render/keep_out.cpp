#include "render/keep_out.hpp"

#include <algorithm>

#include "gpu/upload.hpp"

namespace limn::render {
namespace {

/// The mask's own size, halved if the table would take too much memory, and no longer than a texture may be.
Size table_size(Size mask, int max_side_px) {
    // This is 160 MB, and holds a canvas of 16384x2560 to the pixel.
    constexpr std::size_t max_entries = std::size_t{40} << 20;
    Size size{std::min(mask.width, max_side_px), std::min(mask.height, max_side_px)};
    while (size.area() > max_entries) size = {(size.width + 1) / 2, (size.height + 1) / 2};
    return size;
}

/// Each pixel is the brightest of all that it overlaps, so that no white is lost.
Image max_pooled(const Image& grey, Size size) {
    if (size == grey.size) return grey;
    const auto overlapped = [](int index, int from, int to) {
        return std::pair(index * from / to, (((index + 1) * from) + to - 1) / to);
    };
    Image pooled = Image::blank(size, 1);
    for (int y = 0; y < size.height; ++y) {
        const auto [top, bottom] = overlapped(y, grey.size.height, size.height);
        for (int row = top; row < bottom; ++row) {
            for (int x = 0; x < size.width; ++x) {
                const auto [left, right] = overlapped(x, grey.size.width, size.width);
                *pooled.at(x, y) =
                    std::max(*pooled.at(x, y), std::ranges::max(std::span(grey.at(left, row), right - left)));
            }
        }
    }
    return pooled;
}

/// The low 24 bits of an entry count the white texels up to its own, across and down. The high 8 are its own grey. The
/// count may wrap, since only its differences over one pixel of an output are read.
std::vector<std::uint32_t> summed_area_table(const Image& grey) {
    constexpr std::uint32_t count_bits = 0xFFFFFF;
    const std::size_t stride = grey.size.width;
    std::vector<std::uint32_t> table(grey.size.area());
    for (int y = 0; y < grey.size.height; ++y) {
        std::uint32_t in_row = 0;
        for (int x = 0; x < grey.size.width; ++x) {
            const bool is_white = *grey.at(x, y) >= KeepOut::near_white;
            in_row += is_white ? 1 : 0;
            const std::uint32_t level = is_white ? 255 : *grey.at(x, y);
            const std::size_t at = (y * stride) + x;
            table[at] = (((y > 0 ? table[at - stride] : 0) + in_row) & count_bits) | (level << 24);
        }
    }
    return table;
}

}  // namespace

gpu::BindGroupLayout KeepOut::layout(const gpu::Device& device) {
    return gpu::make_layout(device, {gpu::Slot::integer_texture_array});
}

Result<KeepOut> KeepOut::upload(gpu::Device& device, const Image& grey) {
    const Size size = table_size(grey.size, device.max_side_px());
    const std::vector<std::uint32_t> table = summed_area_table(max_pooled(grey, size));
    KeepOut made;
    made.table_ = LIMN_TRY(gpu::Texture::create(
        device, {.label = "the keep-out", .size = size, .format = WGPUTextureFormat_R32Uint, .layers = 1}));
    LIMN_TRY(gpu::upload_once(device, made.table_, std::as_bytes(std::span(table))));
    made.group_ = LIMN_TRY(gpu::make_bind_group(device, layout(device), {made.table_}));
    return made;
}

}  // namespace limn::render
