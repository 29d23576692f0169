#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/geometry.hpp"

/// The filters that the surface's maps are made with. Each uses all the cores, and blocks until it is done.
namespace limn::surface {

/// One channel, top row first.
struct FloatImage {
    [[nodiscard]] static FloatImage filled(Size size, float value = 0) {
        return {.size = size, .values = std::vector<float>(size.area(), value)};
    }

    [[nodiscard]] float* row(int y) { return &values[static_cast<std::size_t>(y) * size.width]; }
    [[nodiscard]] const float* row(int y) const { return &values[static_cast<std::size_t>(y) * size.width]; }
    /// The nearest row, if `y` is off the image.
    [[nodiscard]] const float* clamped_row(int y) const { return row(std::clamp(y, 0, size.height - 1)); }

    Size size;
    std::vector<float> values;
};

/// Cuts the rows of an image into bands, and calls `work` on each from a thread of its own. `end` is exclusive.
void for_each_band(Size size, const std::function<void(int first, int end)>& work);

/// Fills in one row of an image that need not be held as floats. It is called from several threads.
using RowReader = std::function<void(int y, std::span<float> row)>;

/// Bilinear where it enlarges, and a weighted mean where it shrinks.
[[nodiscard]] FloatImage resampled(Size from, Size to, const RowReader& read_row);

/// A Gaussian blur. The image's border is taken to go on outwards.
[[nodiscard]] FloatImage blurred(const FloatImage& image, double sigma_px);

}  // namespace limn::surface
