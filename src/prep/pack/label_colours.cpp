#include "prep/pack/label_colours.hpp"

#include <opencv2/imgproc.hpp>
#include <unordered_map>
#include <vector>

namespace limn::prep {
namespace {

/// The share of the pixels in `mask` that are about as bright as the commonest colour near their own. Brightness is
/// what JPEG keeps best.
double share_at_palette(const cv::Mat3b& picture, const cv::Mat1b& mask) {
    constexpr double max_luma_error = 5;
    std::unordered_map<int, int> counts;
    for (int at = 0; std::cmp_less(at, picture.total()); ++at) {
        if (mask(at) != 0) ++counts[(picture(at)[0] << 16) | (picture(at)[1] << 8) | picture(at)[2]];
    }
    std::vector<std::pair<int, int>> by_count;
    by_count.reserve(counts.size());
    for (const auto& [key, count] : counts) by_count.emplace_back(count, key);
    std::ranges::sort(by_count, std::greater<>());

    std::vector<cv::Vec3b> palette;
    double matched = 0;
    for (const auto& [count, key] : by_count) {
        const cv::Vec3b colour(key >> 16, (key >> 8) & 255, key & 255);
        const auto gap_to = [&](const cv::Vec3b& other) { return gap_between(colour, other); };
        auto nearest = std::ranges::min_element(palette, {}, gap_to);
        if (nearest == palette.end() || gap_to(*nearest) > jpeg_noise) nearest = palette.insert(palette.end(), colour);
        if (std::abs(luma_of(colour) - luma_of(*nearest)) <= max_luma_error) matched += count;
    }
    return matched / cv::countNonZero(mask);
}

}  // namespace

cv::Mat1b roughness_of(const cv::Mat3b& picture, int reach) {
    cv::Mat range;
    cv::morphologyEx(picture, range, cv::MORPH_GRADIENT, cv::Mat1b((2 * reach) + 1, (2 * reach) + 1, 1));
    cv::Mat max;
    cv::reduce(range.reshape(1, static_cast<int>(picture.total())), max, 1, cv::REDUCE_MAX);
    return max.reshape(1, picture.rows);
}

bool looks_like_photo(const cv::Mat3b& picture) {
    cv::Mat3b calm;
    cv::medianBlur(picture, calm, 3);
    // A photo is flat too where it is clipped, so black and white say nothing.
    cv::Mat1b blacks;
    cv::Mat1b whites;
    cv::inRange(calm, cv::Scalar::all(0), cv::Scalar::all(jpeg_noise), blacks);
    cv::inRange(calm, cv::Scalar::all(255 - jpeg_noise), cv::Scalar::all(255), whites);
    const cv::Mat1b judged = (roughness_of(calm) <= jpeg_noise / 2.0) & ~blacks & ~whites;
    const double area = cv::countNonZero(judged);
    if (area <= 0.01 * static_cast<double>(picture.total())) return false;

    // In a clean label image, colours one level apart are different labels, and must not count as shading.
    const cv::Mat1b in_runs = where_between(
        picture, [](const cv::Vec3b& a, const cv::Vec3b& own, const cv::Vec3b& b) { return own == a && own == b; });
    if (cv::countNonZero(in_runs & judged) >= 0.95 * area) return false;
    return share_at_palette(calm, judged) < 0.8;
}

}  // namespace limn::prep
