#include "formats/clip.hpp"

#include <algorithm>
#include <cmath>

#include "base/color.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace limn {
namespace {

Result<Image> decode_whole_file(const MediaFile& file) {
    if (file.bytes() > limits::image_file_bytes) {
        return fail(Code::too_large, "is {} bytes, over the limit of {} MB", file.bytes(),
                    limits::image_file_bytes / limits::megabyte);
    }
    std::string bytes(file.bytes(), '\0');
    const std::size_t count = LIMN_TRY(file.read_at(0, bytes));
    if (count < bytes.size() || file.was_overwritten()) return fail(Code::invalid, "was changed while it was read");
    return decode_image(bytes);
}

}  // namespace

std::size_t Clip::Format::frame_at(double seconds) const {
    // A time that is meant to be a frame's start must not be rounded into the frame before.
    constexpr double rounding = 1e-6;
    const double time = seconds + rounding;
    const auto next = std::ranges::upper_bound(starts, time - (std::floor(time / duration) * duration));
    return std::max<std::ptrdiff_t>(next - starts.begin(), 1) - 1;
}

Size Clip::Format::stored_size() const {
    return texels == Texels::rgba ? size : Size{(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4};
}

std::size_t Clip::Format::frame_bytes() const {
    const std::size_t area = stored_size().area();
    if (texels == Texels::rgba) return 4 * area;
    return texels == Texels::bc1 ? area / 2 : area;
}

bool is_name_of_still(const Path& name) {
    constexpr Names<3> still_endings{".png", ".jpg", ".jpeg"};
    return std::ranges::contains(still_endings, in_lower_case(name.extension().string()));
}

Result<Image> decode_still(const MediaFile& file) {
    const Image image = LIMN_TRY(decode_whole_file(file));
    Image rgba = Image::blank(image.size, 4);
    const std::uint8_t* pixel = image.bytes.data();
    for (std::size_t at = 0; at < rgba.bytes.size(); at += 4, pixel += image.channels) {
        for (int c = 0; c < 3; ++c) rgba.bytes[at + c] = pixel[image.channels < 3 ? 0 : c];
        rgba.bytes[at + 3] = image.channels % 2 == 0 ? pixel[image.channels - 1] : 255;
    }
    premultiply(rgba.bytes);
    return rgba;
}

void premultiply(std::span<std::uint8_t> rgba) {
    static const auto by_alpha = [] {
        std::vector<std::array<std::uint8_t, 256>> table(256);
        for (int value = 0; value < 256; ++value) {
            const float light = srgb_to_linear(static_cast<float>(value) / 255);
            for (int alpha = 0; alpha < 256; ++alpha)
                table[alpha][value] = std::lround(255 * linear_to_srgb(light * static_cast<float>(alpha) / 255));
        }
        return table;
    }();
    for (std::size_t at = 0; at < rgba.size(); at += 4) {
        const std::uint8_t alpha = rgba[at + 3];
        for (std::size_t c = 0; alpha != 255 && c < 3; ++c) rgba[at + c] = by_alpha[alpha][rgba[at + c]];
    }
}

}  // namespace limn
