#include "formats/clip.hpp"

#include <algorithm>
#include <cmath>

namespace limn {

std::size_t Clip::Format::frame_at(double seconds) const {
    // A time that is meant to be a frame's start must not be rounded into the frame before.
    constexpr double rounding = 1e-6;
    const double time = seconds + rounding;
    const auto next = std::ranges::upper_bound(starts, time - (std::floor(time / duration) * duration));
    return std::max<std::ptrdiff_t>(next - starts.begin(), 1) - 1;
}

Size Clip::Format::shown_size() const {
    const int width = std::max(static_cast<int>(std::lround(size.width * pixel_aspect)), 1);
    return orientation < 5 ? Size{width, size.height} : Size{size.height, width};
}

Size Clip::Format::stored_size() const {
    const bool is_compressed = texels != Texels::rgba && texels != Texels::planes;
    return is_compressed ? Size{(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4} : size;
}

std::size_t Clip::Format::block_bytes() const {
    return texels == Texels::bc1 ? stored_size().area() / 2 : stored_size().area();
}

}  // namespace limn
