#include "prep/scan/realign.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "platform/log.hpp"
#include "prep/photo/match.hpp"
#include "prep/scan/smooth_map.hpp"
#include "text/caption.hpp"

namespace limn::prep {
namespace {

Uv uv_of(cv::Point2f point, Size size) {
    return {1.0 * point.x / size.width, 1.0 * point.y / size.height};
}

cv::Point2f point_of(Uv uv, Size size) {
    return cv::Point2d(uv.u * size.width, uv.v * size.height);
}

std::optional<SmoothMap> loose_fit(std::span<const Tie> ties, cv::Size domain) {
    return SmoothMap::fit(ties, domain, std::clamp(static_cast<int>(0.8 * std::sqrt(ties.size())), 8, 96));
}

bool is_close(const SmoothMap& map) {
    return map.stray_share < 0.3 && map.residual < 0.005 * std::max(map.domain.width, map.domain.height);
}

Result<SmoothMap> fit(std::span<const Tie> ties, cv::Size domain) {
    const auto map = loose_fit(ties, domain);
    if (map && is_close(*map)) return *map;
    return inconsistent_scan();
}

ScanQuality quality_of(const SmoothMap& map, std::span<const Tie> ties) {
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
    return {map.residual, map.stray_share, to_mat(captioned), is_close(map)};
}

/// Inside the light's outline, which moves with the projector and so says nothing of the camera.
View markings_of(const Scan& scan) {
    const int reach = std::max(scan.lit.cols / 60, 5);
    cv::Mat inside;
    cv::morphologyEx(scan.lit, inside, cv::MORPH_CLOSE, cv::getStructuringElement(cv::MORPH_RECT, {reach, reach}));
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(inside, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    cv::drawContours(inside, outlines, -1, 255, cv::FILLED);
    cv::erode(inside, inside, cv::getStructuringElement(cv::MORPH_RECT, {reach / 2, reach / 2}));
    return {scan.photo, inside};
}

/// From the camera's picture now to the stored one.
Result<SmoothMap> camera_move(const Scan& stored, const Scan& now, bool is_same_camera) {
    if (is_same_camera) {
        return SmoothMap{.homography = scaling(now.photo.size(), stored.photo.size()),
                         .offsets = cv::Mat2f(2, 2, cv::Vec2f()),
                         .domain = now.photo.size()};
    }
    log::info("finding where the camera stands now");
    const auto match = match_photos(markings_of(now), markings_of(stored));
    const auto move = match ? SmoothMap::fit(match->ties, now.photo.size(), 16) : std::nullopt;
    if (move) return *move;
    return fail(Code::invalid,
                "this scan does not match the stored one. Put the camera where it stood then. On a surface with no "
                "markings it must not have moved at all: say so with --same-camera");
}

warp::Alignment alignment_of(const SmoothMap& output_to_source, warp::Alignment kept) {
    const Size size{output_to_source.domain.width, output_to_source.domain.height};
    std::ranges::transform(warp::unit_square, kept.corners.begin(), [&](Uv corner) {
        return uv_of(transformed(output_to_source.homography.inv(), point_of(corner, size)), size);
    });
    std::vector<float> offsets;
    for (const cv::Vec2f& offset : output_to_source.offsets)
        offsets.insert(offsets.end(),
                       {offset[0] / static_cast<float>(size.width), offset[1] / static_cast<float>(size.height)});
    kept.field = warp::Field(size_of(output_to_source.offsets), std::move(offsets));
    kept.points.clear();
    kept.enabled = true;
    return kept;
}

}  // namespace

Result<ScanQuality> smooth_fit_quality(const Scan& scan, const warp::Warp& warp) {
    std::vector<Tie> ties;
    const cv::Rect2f canvas({}, cv::Size2f(to_cv(scan.projector)));
    for (const Tie& tie : scan.ties) {
        const cv::Point2f source = point_of(warp.source_of(uv_of(tie.from, scan.projector)), scan.projector);
        if (canvas.contains(source)) ties.push_back({source, tie.to});
    }
    const auto to_camera = loose_fit(ties, to_cv(scan.projector));
    if (!to_camera) return inconsistent_scan();
    return quality_of(*to_camera, ties);
}

Result<Realignment> realign(const StoredScan& stored, const Scan& now, const warp::Warp& current, bool is_same_camera) {
    const SmoothMap to_stored_camera = LIMN_TRY(camera_move(stored.scan, now, is_same_camera));
    log::info("fitting the alignment");
    std::vector<Tie> ties;
    ties.reserve(stored.scan.ties.size());
    for (const Tie& tie : stored.scan.ties) ties.push_back({tie.to, tie.from});
    const SmoothMap to_stored_projector = LIMN_TRY(fit(ties, stored.scan.photo.size()));

    ties.clear();
    const warp::Alignment& then = stored.warp.alignment();
    std::vector<double> moves;
    std::vector<double> camera_moves;
    for (const Tie& tie : now.ties) {
        const cv::Point2f seen = to_stored_camera(tie.to);
        const cv::Point pixel(cvFloor(seen.x), cvFloor(seen.y));
        if (!cv::Rect({}, stored.scan.lit.size()).contains(pixel) || stored.scan.lit.at<std::uint8_t>(pixel) == 0)
            continue;
        const cv::Point2f source =
            point_of(stored.warp.source_of(uv_of(to_stored_projector(seen), stored.scan.projector)), now.projector);
        const Uv output = uv_of(tie.from, now.projector);
        ties.push_back(
            {point_of({then.flip_h ? 1 - output.u : output.u, then.flip_v ? 1 - output.v : output.v}, now.projector),
             source});
        moves.push_back(cv::norm(point_of(current.source_of(output), now.projector) - source));
        camera_moves.push_back(cv::norm(seen - tie.to));
    }
    if (ties.size() < now.ties.size() / 4)
        return fail(Code::invalid,
                    "most of the light has left the surface that was scanned; aim the projector roughly as it was, and "
                    "scan again");
    const SmoothMap output_to_source = LIMN_TRY(fit(ties, to_cv(now.projector)));
    const double root = std::sqrt(ties.size());
    return Realignment{.alignment = LIMN_TRY(warp::Warp::solve(alignment_of(output_to_source, then))).alignment(),
                       .quality = quality_of(output_to_source, ties),
                       .moved_px = cv::norm(moves) / root,
                       .camera_moved_px = cv::norm(camera_moves) / root};
}

}  // namespace limn::prep
