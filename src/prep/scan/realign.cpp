#include "prep/scan/realign.hpp"

#include "platform/log.hpp"
#include "prep/scan/markings.hpp"

namespace limn::prep {
namespace {

/// From the camera's picture now to the stored one.
Result<SmoothMap> camera_move(const LitPhoto& stored, const LitPhoto& now, bool is_same_camera) {
    if (is_same_camera) return SmoothMap::flat(scaling(now.photo.size(), stored.photo.size()), now.photo.size());
    if (const auto move = SmoothMap::fit(matching_markings(now, stored), now.photo.size(), 16)) return *move;
    return fail(Code::invalid,
                "this scan does not match the stored one. Put the camera where it stood then. On a surface with no "
                "markings it must not have moved at all: say so with --same-camera");
}

}  // namespace

std::unexpected<Error> light_has_left() {
    return fail(Code::invalid,
                "most of the light has left the surface that was scanned; aim the projector roughly as it was, and "
                "scan again");
}

Result<ScanQuality> smooth_fit_quality(const Scan& scan, const warp::Warp& warp) {
    std::vector<Tie> ties;
    const cv::Rect2f canvas({}, cv::Size2f(to_cv(scan.projector)));
    for (const Tie& tie : scan.ties) {
        const cv::Point2f source = point_of(warp.source_of(uv_of(tie.from, scan.projector)), scan.projector);
        if (canvas.contains(source)) ties.push_back({source, tie.to});
    }
    return ScanQuality::of(LIMN_TRY(fit_map(ties, to_cv(scan.projector))), ties);
}

Result<Realignment> realign(const StoredScan& stored, const Scan& now, const warp::Warp& current, bool is_same_camera) {
    const LitPhoto then{stored.scan.photo, stored.scan.lit};
    const SmoothMap to_stored_camera = LIMN_TRY(camera_move(then, {now.photo, now.lit}, is_same_camera));
    log::info("fitting the alignment");
    std::vector<Tie> ties;
    ties.reserve(stored.scan.ties.size());
    for (const Tie& tie : stored.scan.ties) ties.push_back({tie.to, tie.from});
    const SmoothMap to_stored_projector = LIMN_TRY(fit_map(ties, stored.scan.photo.size()));
    if (!is_close(to_stored_projector)) return inconsistent_scan();

    ties.clear();
    std::vector<double> moves;
    std::vector<double> camera_moves;
    for (const Tie& tie : now.ties) {
        const cv::Point2f seen = to_stored_camera(tie.to);
        if (!then.is_lit(seen)) continue;
        const cv::Point2f source =
            point_of(stored.warp.source_of(uv_of(to_stored_projector(seen), stored.scan.projector)), now.projector);
        ties.push_back({tie.from, source});
        moves.push_back(cv::norm(point_of(current.source_of(uv_of(tie.from, now.projector)), now.projector) - source));
        camera_moves.push_back(cv::norm(seen - tie.to));
    }
    if (ties.size() < now.ties.size() / 4) return light_has_left();
    const FittedAlignment fitted = LIMN_TRY(fit_alignment(ties, now.projector, stored.warp.alignment()));
    if (!fitted.quality.is_close) return inconsistent_scan();
    const double root = std::sqrt(ties.size());
    return Realignment{
        .fitted = fitted, .moved_px = cv::norm(moves) / root, .camera_moved_px = cv::norm(camera_moves) / root};
}

}  // namespace limn::prep
