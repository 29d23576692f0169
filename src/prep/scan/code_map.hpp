#pragma once

#include <cmath>

#include "prep/scan/decoder.hpp"

namespace limn::prep {

/// The point of the projector's frame that each of the camera's pixels sees. Only neighbours on one surface have been
/// averaged, so every step in depth is as sharp as the camera saw it.
struct CodeMap {
    /// Drops misread codes and reflections. Fails if that is most of the scan.
    [[nodiscard]] static Result<CodeMap> of(const Scan& scan);

    [[nodiscard]] bool has(cv::Point pixel) const {
        return cv::Rect({}, offsets.size()).contains(pixel) && !std::isnan(offsets(pixel)[0]);
    }
    /// In the projector's pixels.
    [[nodiscard]] cv::Point2f position(cv::Point pixel) const {
        return cv::Vec2f(trend * cv::Vec3f(pixel.x + 0.5F, pixel.y + 0.5F, 1)) + offsets(pixel);
    }
    /// Whether two nearby pixels both have a code, with no step in depth between them.
    [[nodiscard]] bool joins(cv::Point a, cv::Point b) const {
        if (!has(a) || !has(b)) return false;
        const cv::Vec2f jump = offsets(a) - offsets(b);
        return jump.dot(jump) <= max_jump_px * max_jump_px;
    }

    /// The affine map from the camera to the projector that fits best, and what each pixel adds to it, or NaN.
    cv::Matx23f trend;
    cv::Mat2f offsets;
    /// The width of one of the camera's pixels, in the projector's.
    float pixel_px = 1;
    /// Neighbours whose offsets differ by more are on different surfaces.
    float max_jump_px = 0;
};

}  // namespace limn::prep
