#pragma once

#include <algorithm>
#include <opencv2/core.hpp>

/// Measures of how flat a label image's colours are.
namespace limn::prep {

/// JPEG's noise moves a channel by up to this many levels.
inline constexpr int jpeg_noise = 26;
/// The ripples of an edge fill its block, which is this wide for chroma.
inline constexpr int ripple_px = 16;

[[nodiscard]] inline float luma_of(const cv::Vec3f& rgb) {
    return rgb.dot({0.299F, 0.587F, 0.114F});
}

[[nodiscard]] inline int gap_between(const cv::Vec3b& a, const cv::Vec3b& b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

/// How far each pixel's colour is from those up to `reach` pixels away.
[[nodiscard]] cv::Mat1b roughness_of(const cv::Mat3b& picture, int reach = 1);

/// Calls `test` with the pixels on either side of each, across and down. Gives those where it holds either way.
[[nodiscard]] cv::Mat1b where_between(const cv::Mat3b& picture, auto test) {
    cv::Mat1b found(picture.size(), 0);
    for (int y = 0; y < picture.rows; ++y) {
        for (int x = 0; x < picture.cols; ++x) {
            const bool across =
                x > 0 && x + 1 < picture.cols && test(picture(y, x - 1), picture(y, x), picture(y, x + 1));
            const bool down =
                y > 0 && y + 1 < picture.rows && test(picture(y - 1, x), picture(y, x), picture(y + 1, x));
            found(y, x) = across || down ? 255 : 0;
        }
    }
    return found;
}

/// Away from its edges, a label image has a few levels of brightness, even after JPEG. A photo has shading.
[[nodiscard]] bool looks_like_photo(const cv::Mat3b& picture);

}  // namespace limn::prep
