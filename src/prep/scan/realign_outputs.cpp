#include "prep/scan/realign_outputs.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "platform/log.hpp"
#include "prep/scan/joined_photo.hpp"
#include "prep/scan/realign.hpp"

namespace limn::prep {
namespace {

/// What markings all over the picture would say of a camera that has not moved.
std::vector<Tie> unmoved_markings(cv::Size now, cv::Size stored) {
    const int step = std::max(now.width / 80, 1);
    std::vector<Tie> ties;
    for (int y = 0; y < now.height; y += step) {
        for (int x = 0; x < now.width; x += step)
            ties.push_back({cv::Point(x, y), transformed(scaling(now, stored), cv::Point(x, y))});
    }
    return ties;
}

/// An output's ties to the canvas as it was stored, and how far off it is at each, in its own pixels.
struct Placement {
    /// `move` runs from the camera's picture now to the stored one.
    Placement(const OutputScan& output, std::span<const Tie> seen, const SmoothMap& move, const StoredCanvas& stored) {
        for (const Tie& tie : seen) {
            const cv::Point2f then = move(tie.to);
            if (!stored.seen.is_lit(then)) continue;
            ties.push_back({tie.from, stored.canvas.from_camera(then)});
            misses_px.push_back(
                cv::norm(point_of(output.setup.canvas_uv(tie.from), stored.canvas.size) - ties.back().to));
        }
        const double scale = scale_of(ties);
        for (double& miss : misses_px) miss /= scale;
    }

    std::vector<Tie> ties;
    std::vector<double> misses_px;
};

/// How far off the markings say that each output is. Far from any marking, the camera's move is only a guess.
std::vector<std::optional<double>> drifts_by_markings(std::span<const OutputScan> outputs,
                                                      std::span<const Tie> markings, const StoredCanvas& stored) {
    std::vector<std::optional<double>> drifts(outputs.size());
    const cv::Size camera = outputs.front().light.size();
    const std::optional<SmoothMap> move = SmoothMap::fit(markings, camera, 24);
    if (!move) return drifts;
    LitPhoto marked{.lit = cv::Mat::zeros(camera, CV_8U)};
    for (const Tie& marking : markings) cv::circle(marked.lit, marking.from, camera.width / 60, 255, cv::FILLED);
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        std::vector<Tie> near = outputs[index].ties;
        std::erase_if(near, [&](const Tie& tie) { return !marked.is_lit(tie.to); });
        const Placement placement(outputs[index], near, *move, stored);
        if (placement.ties.size() > outputs[index].ties.size() / 20) drifts[index] = median_of(placement.misses_px);
    }
    return drifts;
}

/// Each point of an output that is in place is a marking too, and a finer one. So a neighbour is put back to meet it.
std::vector<Tie> with_ties_of(const OutputScan& anchor, std::vector<Tie> ties, const ScannedCanvas& canvas) {
    for (const Tie& tie : anchor.ties)
        ties.push_back({tie.to, canvas.from_camera.inverse(point_of(anchor.setup.canvas_uv(tie.from), canvas.size))});
    return ties;
}

double root_mean_square(const std::vector<double>& values) {
    return cv::norm(values) / std::sqrt(std::max<std::size_t>(values.size(), 1));
}

Result<OutputRealignment> realign_output(const OutputScan& output, const SmoothMap& move, const StoredCanvas& stored,
                                         bool is_put_back) {
    const Placement placement(output, output.ties, move, stored);
    OutputRealignment found{.moved_px = root_mean_square(placement.misses_px)};
    if (!is_put_back) return found;
    if (placement.ties.size() < output.ties.size() / 4) return light_has_left();
    found.fitted = LIMN_TRY(alignment_for(output, placement.ties, stored.canvas.size, output.setup.view));
    if (!is_close(output.to_camera) || !found.fitted->quality.is_close) return inconsistent_scan();
    return found;
}

}  // namespace

Result<OutputsRealignment> realign_outputs(const StoredCanvas& stored, std::span<const OutputScan> outputs,
                                           std::optional<std::size_t> only, bool is_same_camera) {
    const cv::Size camera = outputs.front().light.size();
    std::vector<Tie> markings = is_same_camera ? unmoved_markings(camera, stored.seen.photo.size())
                                               : matching_markings(LIMN_TRY(joined_photo(outputs)), stored.seen);
    OutputsRealignment found{.gaps = overlap_gaps(outputs, stored.canvas.size)};
    const std::vector<bool> has_moved =
        LIMN_TRY(moved_outputs(outputs, drifts_by_markings(outputs, markings, stored), found.gaps, only));

    log::info("fitting the alignments");
    std::vector<Tie> ties;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        if (has_moved[index] || index == only) continue;
        const LitPhoto anchor{.lit = outputs[index].scan.lit};
        std::erase_if(markings, [&](const Tie& marking) { return anchor.is_lit(marking.from); });
        ties = with_ties_of(outputs[index], std::move(ties), stored.canvas);
    }
    ties.insert(ties.end(), markings.begin(), markings.end());
    const std::optional<SmoothMap> move = SmoothMap::fit(ties, camera, 40);
    if (!move) return inconsistent_scan();

    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const auto output = realign_output(outputs[index], *move, stored, only ? index == only : has_moved[index]);
        if (!output) return std::unexpected(outputs[index].named(output.error()));
        found.outputs.emplace_back(*output).has_moved = has_moved[index];
    }
    std::vector<double> camera_moves(ties.size());
    std::ranges::transform(ties, camera_moves.begin(),
                           [&](const Tie& tie) { return cv::norm((*move)(tie.from) - tie.from); });
    found.camera_moved_px = root_mean_square(camera_moves);
    return found;
}

}  // namespace limn::prep
