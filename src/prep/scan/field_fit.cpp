#include "prep/scan/field_fit.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "prep/scan/decoder.hpp"
#include "text/caption.hpp"

namespace limn::prep {

Result<SmoothMap> fit_map(std::span<const Tie> ties, cv::Size domain) {
    const auto map = SmoothMap::fit(ties, domain, std::clamp(static_cast<int>(0.8 * std::sqrt(ties.size())), 8, 96));
    if (!map) return inconsistent_scan();
    return *map;
}

bool is_close(const SmoothMap& map) {
    return map.stray_share < 0.3 && map.residual < 0.005 * std::max(map.domain.width, map.domain.height);
}

ScanQuality ScanQuality::of(const SmoothMap& map, std::span<const Tie> ties) {
    constexpr int width = 1280;
    const cv::Size size(width, std::clamp(width * map.domain.height / map.domain.width, 64, 2 * width));
    cv::Mat picture = cv::Mat::zeros(size, CV_8UC3);
    const int radius = std::max(cvRound(0.3 * std::sqrt(size.area() / static_cast<double>(ties.size()))), 1);
    for (const Tie& tie : ties) {
        const double miss = std::min(cv::norm(map(tie.from) - tie.to), 2.0);
        cv::circle(picture, transformed(scaling(map.domain, size), tie.from), std::min(radius, 6),
                   {255 * miss, 200 * (2 - miss), 40}, cv::FILLED);
    }
    Image captioned = to_image(picture);
    text::draw_caption(
        captioned, 8, 8,
        fmt::format("residual {:.2f} px. Green 0, yellow 1, red 2 or more, black not seen", map.residual), 20);
    return {map.residual, map.stray_share, to_mat(captioned), prep::is_close(map)};
}

Result<FittedAlignment> fit_alignment(std::vector<Tie> ties, Size projector, warp::Alignment kept) {
    for (Tie& tie : ties) {
        if (kept.flip_h) tie.from.x = static_cast<float>(projector.width) - tie.from.x;
        if (kept.flip_v) tie.from.y = static_cast<float>(projector.height) - tie.from.y;
    }
    const SmoothMap to_source = LIMN_TRY(fit_map(ties, to_cv(projector)));
    std::ranges::transform(warp::unit_square, kept.corners.begin(), [&](Uv corner) {
        return uv_of(transformed(to_source.homography.inv(), point_of(corner, projector)), projector);
    });
    std::vector<float> offsets;
    for (const cv::Vec2f& offset : to_source.offsets)
        offsets.insert(offsets.end(), {offset[0] / static_cast<float>(projector.width),
                                       offset[1] / static_cast<float>(projector.height)});
    kept.field = warp::Field(size_of(to_source.offsets), std::move(offsets));
    kept.points.clear();
    kept.enabled = true;
    return FittedAlignment{LIMN_TRY(warp::Warp::solve(std::move(kept))).alignment(), ScanQuality::of(to_source, ties)};
}

}  // namespace limn::prep
