#include "surface/float_image.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <thread>

namespace limn::surface {
namespace {

/// The source pixels that one pixel is a weighted mean of.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

void normalise(std::vector<float>& weights) {
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (float& weight : weights) weight /= sum;
}

/// A triangle filter along one axis.
std::vector<Taps> resampling_taps(int from, int to) {
    const double step = static_cast<double>(from) / to;
    const double radius = std::max(step, 1.0);
    std::vector<Taps> all(to);
    for (int index = 0; index < to; ++index) {
        const double centre = ((index + 0.5) * step) - 0.5;
        Taps& taps = all[index];
        taps.first = std::max(static_cast<int>(std::floor(centre - radius)) + 1, 0);
        for (int source = taps.first; source < from && source < centre + radius; ++source)
            taps.weights.push_back(static_cast<float>(1 - (std::abs(source - centre) / radius)));
        normalise(taps.weights);
    }
    return all;
}

void add_weighted(float* sum, const float* row, float weight, int count) {
    for (int x = 0; x < count; ++x) sum[x] += weight * row[x];
}

}  // namespace

void for_each_band(Size size, const std::function<void(int first, int end)>& work) {
    // Starting a thread costs about as much as filtering this many pixels.
    constexpr std::size_t min_pixels = 50'000;
    const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    const int bands = static_cast<int>(std::clamp<std::size_t>(size.area() / min_pixels, 1, cores));
    std::vector<std::thread> threads;
    for (int band = 1; band < bands; ++band)
        threads.emplace_back(work, band * size.height / bands, (band + 1) * size.height / bands);
    work(0, size.height / bands);
    for (std::thread& thread : threads) thread.join();
}

FloatImage resampled(Size from, Size to, const RowReader& read_row) {
    FloatImage result = FloatImage::filled(to);
    if (from == to) {
        for_each_band(to, [&](int first, int end) {
            for (int y = first; y < end; ++y) read_row(y, {result.row(y), static_cast<std::size_t>(to.width)});
        });
        return result;
    }
    const std::vector<Taps> across = resampling_taps(from.width, to.width);
    const std::vector<Taps> down = resampling_taps(from.height, to.height);
    // The work follows the larger of the two images.
    const int work_per_row = static_cast<int>(std::max(from.area(), to.area()) / to.height);
    for_each_band({work_per_row, to.height}, [&](int first, int end) {
        std::vector<float> source(from.width);
        std::vector<float> sum(from.width);
        for (int y = first; y < end; ++y) {
            std::ranges::fill(sum, 0.0F);
            for (int row = down[y].first; const float weight : down[y].weights) {
                read_row(row++, source);
                add_weighted(sum.data(), source.data(), weight, from.width);
            }
            for (float* value = result.row(y); const Taps& taps : across)
                *value++ = std::inner_product(taps.weights.begin(), taps.weights.end(), &sum[taps.first], 0.0F);
        }
    });
    return result;
}

FloatImage blurred(const FloatImage& image, double sigma_px) {
    const int radius = static_cast<int>(std::ceil(2.5 * sigma_px));
    std::vector<float> kernel;
    for (int offset = -radius; offset <= radius; ++offset)
        kernel.push_back(static_cast<float>(std::exp(-0.5 * offset * offset / (sigma_px * sigma_px))));
    normalise(kernel);

    const int width = image.size.width;
    FloatImage result = FloatImage::filled(image.size);
    for_each_band(image.size, [&](int first, int end) {
        std::vector<float> padded(width + (2 * radius));
        for (int y = first; y < end; ++y) {
            std::ranges::fill(padded, 0.0F);
            for (int row = y - radius; const float weight : kernel)
                add_weighted(&padded[radius], image.clamped_row(row++), weight, width);
            std::fill_n(padded.begin(), radius, padded[radius]);
            std::fill_n(padded.rbegin(), radius, padded[radius + width - 1]);
            for (const float* shifted = padded.data(); const float weight : kernel)
                add_weighted(result.row(y), shifted++, weight, width);
        }
    });
    return result;
}

}  // namespace limn::surface
