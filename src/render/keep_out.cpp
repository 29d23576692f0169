#include "render/keep_out.hpp"

#include <algorithm>

#include "gpu/upload.hpp"

namespace limn::render {
namespace {

/// A table of this side counts its white texels in 24 bits.
constexpr int max_table_side = 4096;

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

/// A summed-area table, one larger each way than the mask. The low 24 bits of an entry count the white texels above and
/// to the left of it. The high 8 are the grey of the last of those.
std::vector<std::uint32_t> summed_area_table(const Image& grey) {
    constexpr std::uint32_t count_bits = 0xFFFFFF;
    const std::size_t stride = grey.size.width + 1;
    std::vector<std::uint32_t> table(stride * (grey.size.height + 1));
    for (int y = 0; y < grey.size.height; ++y) {
        std::uint32_t in_row = 0;
        for (int x = 0; x < grey.size.width; ++x) {
            const bool is_white = *grey.at(x, y) >= KeepOut::near_white;
            in_row += is_white ? 1 : 0;
            const std::uint32_t level = is_white ? 255 : *grey.at(x, y);
            const std::size_t above = (y * stride) + x + 1;
            table[above + stride] = ((table[above] + in_row) & count_bits) | (level << 24);
        }
    }
    return table;
}

}  // namespace

gpu::BindGroupLayout KeepOut::layout(const gpu::Device& device) {
    return gpu::make_layout(device, {gpu::Slot::integer_texture_array});
}

Result<KeepOut> KeepOut::upload(gpu::Device& device, const Image& grey) {
    const Size size{std::min(grey.size.width, max_table_side), std::min(grey.size.height, max_table_side)};
    const std::vector<std::uint32_t> table = summed_area_table(max_pooled(grey, size));
    KeepOut made;
    made.table_ = LIMN_TRY(gpu::Texture::create(device, {.label = "the keep-out",
                                                         .size = {size.width + 1, size.height + 1},
                                                         .format = WGPUTextureFormat_R32Uint,
                                                         .layers = 1}));
    LIMN_TRY(gpu::upload_once(device, made.table_, std::as_bytes(std::span(table))));
    made.group_ = LIMN_TRY(gpu::make_bind_group(device, layout(device), {made.table_}));
    return made;
}

}  // namespace limn::render
