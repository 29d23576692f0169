#include "surface/detail_map.hpp"

#include <cmath>

#include "surface/float_image.hpp"
#include "surface/photo.hpp"

namespace limn::surface {

Image detail_map(const Image& photo) {
    // The surroundings are a Gaussian, whose sigma is this share of the shorter side.
    constexpr double sigma_share = 1.0 / 40;
    // They are so smooth that they are worked out at this size.
    constexpr double coarse_short_side = 160;
    // It is added to both levels, so that the noise of a black area is not taken for detail.
    constexpr float black_level = 0.01F;

    const Size size = photo.size;
    const int short_side = std::min(size.width, size.height);
    const double scale = std::min(coarse_short_side / short_side, 1.0);
    const Size coarse{static_cast<int>(std::lround(size.width * scale)),
                      static_cast<int>(std::lround(size.height * scale))};
    const std::array<float, 256>& linear = linear_of_bytes();
    const auto read_luminance = [&](int y, std::span<float> row) {
        for (const std::uint8_t* pixel = photo.at(0, y); float& value : row) {
            value = luminance_of(pixel, linear) + black_level;
            pixel += 3;
        }
    };
    const FloatImage means = blurred(resampled(size, coarse, read_luminance), sigma_share * short_side * scale);
    // Widening first leaves only a mix of two rows for each row of the photo.
    const FloatImage wide = resampled(coarse, {size.width, coarse.height}, [&](int y, std::span<float> row) {
        std::copy_n(means.row(y), row.size(), row.begin());
    });

    Image detail = Image::blank(size, 1);
    for_each_band(size, [&](int first, int end) {
        std::vector<float> luminance(size.width);
        for (int y = first; y < end; ++y) {
            const double position = ((y + 0.5) * coarse.height / size.height) - 0.5;
            const int upper = static_cast<int>(std::floor(position));
            const auto share = static_cast<float>(position - upper);
            const float* above = wide.clamped_row(upper);
            const float* below = wide.clamped_row(upper + 1);
            read_luminance(y, luminance);
            std::uint8_t* bytes = detail.at(0, y);
            for (int x = 0; x < size.width; ++x) {
                const float ratio = luminance[x] / (above[x] + (share * (below[x] - above[x])));
                bytes[x] = static_cast<std::uint8_t>(std::min((ratio / detail_step) + 0.5F, 255.0F));
            }
        }
    });
    return detail;
}

}  // namespace limn::surface
