#include "formats/clip.hpp"

#include <algorithm>
#include <cmath>

#include "base/color.hpp"
#include "base/text.hpp"
#include "formats/image.hpp"

namespace limn {
namespace {

class Still final : public Clip {
public:
    explicit Still(const Image& image) : rgba_(image.size.area() * 4) {
        format.size = image.size;
        const std::uint8_t* pixel = image.bytes.data();
        for (std::size_t at = 0; at < rgba_.size(); at += 4, pixel += image.channels) {
            for (int c = 0; c < 3; ++c) rgba_[at + c] = pixel[image.channels < 3 ? 0 : c];
            rgba_[at + 3] = image.channels % 2 == 0 ? pixel[image.channels - 1] : 255;
        }
        premultiply(rgba_);
    }

    Result<std::span<const std::uint8_t>> frame(std::size_t /*index*/) override { return rgba_; }

private:
    std::vector<std::uint8_t> rgba_;
};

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

Result<std::unique_ptr<Clip>> open_clip(const Path& file, bool keeps_compressed, const OpenVideo& open_video) {
    constexpr Names<3> still_endings{".png", ".jpg", ".jpeg"};
    if (std::ranges::contains(still_endings, in_lower_case(file.extension().string())))
        return std::make_unique<Still>(LIMN_TRY(read_image(file)));
    if (!open_video) return fail(Code::invalid, "{}: this program plays no video", file.string());
    return open_video(file, keeps_compressed);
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
