#include "prep/scan/denoise.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

/// A disparity, and the weight that it counts with.
using Estimate = cv::Vec2f;

/// Neighbours count in opposite pairs, or a slope would turn into terraces. A pixel that `leans` takes single ones too.
Estimate mean_round(const cv::Mat2f& estimates, const CodeMap& codes, cv::Point pixel, int stride, float tolerance,
                    bool leans) {
    const auto [own, own_weight] = estimates(pixel).val;
    cv::Vec3f sum(own * own_weight, own_weight, 1);
    const auto add = [&](float disparity, float weight, float count) {
        if (std::abs(disparity - own) * count <= tolerance) sum += cv::Vec3f(disparity * weight, weight, 1) * count;
    };
    for (const cv::Point way : {cv::Point(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
        const cv::Point before = pixel - (way * stride);
        const cv::Point after = pixel + (way * stride);
        if (leans) {
            for (const cv::Point other : {before, after}) {
                if (codes.has(other)) add(estimates(other)[0], estimates(other)[1], 1);
            }
        } else if (codes.has(before) && codes.has(after)) {
            add((estimates(before)[0] + estimates(after)[0]) / 2, std::min(estimates(before)[1], estimates(after)[1]),
                2);
        }
    }
    return {sum[0] / sum[1], sum[1] / sum[2]};
}

}  // namespace

cv::Mat1f denoised_disparities(const cv::Mat1f& disparities, const CodeMap& codes, const cv::Mat1f& contrast) {
    // A code's likely error, in the camera's pixels. Light blurs over from a brighter neighbour and pulls the code its
    // way, and noise adds a few levels.
    cv::Mat1f range;
    cv::morphologyEx(contrast, range, cv::MORPH_GRADIENT, cv::Mat());
    const cv::Mat1f errors = (range + 8) / cv::max(contrast, 1);
    cv::Mat1f weights;
    cv::pow(errors, -4, weights);
    cv::Mat2f estimates;
    cv::merge(std::vector<cv::Mat>{disparities, weights}, estimates);

    const float unit = std::max(codes.pixel_px, 1.0F);
    for (const int stride : {1, 2, 4, 6, 3, 1}) {
        const cv::Mat2f before = estimates.clone();
        estimates.forEach([&](Estimate& estimate, const int* at) {
            if (!codes.has({at[1], at[0]})) return;
            const float tolerance = std::min(unit * (0.75F + (4 * errors(at))), 1.5F * codes.max_jump_px);
            estimate = mean_round(before, codes, {at[1], at[0]}, stride, tolerance, errors(at) > 0.5);
        });
    }
    cv::Mat1f denoised;
    cv::extractChannel(estimates, denoised, 0);
    return denoised;
}

}  // namespace limn::prep
