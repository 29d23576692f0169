#include "prep/scan/canvas_layout.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "formats/picture_file.hpp"

namespace limn::prep {
namespace {

/// A point as a complex number, so that a turn with a zoom is one factor.
using Complex = std::complex<double>;

/// Places of one projector's frame, and where the camera saw them.
struct FrameSamples {
    explicit FrameSamples(const OutputScan& output) {
        const cv::Point2f middle = output.ties[output.ties.size() / 2].from;
        const auto seen_at = [&](float x, float y) { return output.to_camera(middle + cv::Point2f(x, y)); };
        const bool is_mirrored = (seen_at(50, 0) - seen_at(-50, 0)).cross(seen_at(0, 50) - seen_at(0, -50)) < 0;
        for (std::size_t index = 0; index < output.ties.size(); index += (output.ties.size() / 200) + 1) {
            const Tie& tie = output.ties[index];
            frame.emplace_back(is_mirrored ? -tie.from.x : tie.from.x, tie.from.y);
            seen.push_back(tie.to);
        }
        const Complex mean = std::ranges::fold_left(frame, Complex(), std::plus()) / static_cast<double>(frame.size());
        for (Complex& place : frame) place -= mean;
    }

    /// The factor and the shift that lay the frame, undistorted, nearest to where `homography` puts it.
    [[nodiscard]] std::pair<Complex, Complex> similarity(const cv::Matx33d& homography) const {
        Complex product;
        Complex sum;
        double spread = 0;
        for (std::size_t index = 0; index < frame.size(); ++index) {
            const cv::Point2f place = transformed(homography, seen[index]);
            product += Complex(place.x, place.y) * std::conj(frame[index]);
            sum += Complex(place.x, place.y);
            spread += std::norm(frame[index]);
        }
        return {product / spread, sum / static_cast<double>(frame.size())};
    }

    /// From their mean.
    std::vector<Complex> frame;
    std::vector<cv::Point2f> seen;
};

/// Takes the camera's own perspective out: the homography that leaves the projectors' frames least distorted. The
/// frames are laid on the picture and the picture on the frames, by turns.
cv::Matx33d rectified(std::span<const FrameSamples> frames) {
    cv::Matx33d homography = cv::Matx33d::eye();
    for (int round = 0; round < 60; ++round) {
        std::vector<cv::Point2f> seen;
        std::vector<cv::Point2f> wanted;
        for (const FrameSamples& samples : frames) {
            const auto [factor, shift] = samples.similarity(homography);
            seen.insert(seen.end(), samples.seen.begin(), samples.seen.end());
            for (const Complex place : samples.frame)
                wanted.emplace_back(((place * factor) + shift).real(), ((place * factor) + shift).imag());
        }
        const cv::Mat better = cv::findHomography(seen, wanted);
        if (better.empty()) break;
        homography = better;
    }
    return homography;
}

/// Turns the picture so that the projectors are level. One may lie on its side, and one that is far more slanted than
/// the rest was meant to be.
cv::Matx33d levelled(const cv::Matx33d& homography, std::span<const FrameSamples> frames) {
    constexpr double max_difference = 5 * std::numbers::pi / 180;
    std::vector<double> rolls;
    for (const FrameSamples& samples : frames)
        rolls.push_back(std::remainder(std::arg(samples.similarity(homography).first), std::numbers::pi / 2));
    const double least = std::ranges::min(rolls, {}, [](double roll) { return std::abs(roll); });
    std::erase_if(rolls, [&](double roll) { return std::abs(roll - least) > max_difference; });
    const Complex turn = std::polar(1.0, -cv::mean(rolls)[0]);
    return cv::Matx33d(turn.real(), -turn.imag(), 0, turn.imag(), turn.real(), 0, 0, 0, 1) * homography;
}

/// The box that an output's light fills after `from_camera`. Light that the camera did not see, as in the sky, is
/// left out.
cv::Rect2d lit_box(const OutputScan& output, const SmoothMap& from_camera) {
    const cv::Size2f frame = to_cv(output.setup.size);
    // The ties stop this far short of the light's edge, at most.
    const float margin = std::max(frame.width, frame.height) / 24;
    cv::Point2f min(INFINITY, INFINITY);
    cv::Point2f max = -min;
    for (const Tie& tie : output.ties) {
        for (const cv::Point2f way : {cv::Point2f(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
            const cv::Point2f near = tie.from + (way * margin);
            const cv::Point2f place = from_camera(
                output.to_camera({std::clamp(near.x, 0.0F, frame.width), std::clamp(near.y, 0.0F, frame.height)}));
            min = {std::min(min.x, place.x), std::min(min.y, place.y)};
            max = {std::max(max.x, place.x), std::max(max.y, place.y)};
        }
    }
    return {cv::Point2d(min), cv::Point2d(max)};
}

}  // namespace

Result<ScannedCanvas> new_canvas(std::span<const OutputScan> outputs, bool has_camera_view) {
    const std::vector<FrameSamples> frames(outputs.begin(), outputs.end());
    const cv::Size camera = outputs.front().light.size();
    const SmoothMap upright =
        SmoothMap::flat(has_camera_view ? cv::Matx33d::eye() : levelled(rectified(frames), frames), camera);
    cv::Rect2d box;
    double zoom = 0;
    for (const OutputScan& output : outputs) {
        box |= lit_box(output, upright);
        zoom = std::max(zoom, 1 / scale_of(mapped_ties(output.ties, upright)));
    }
    if (box.empty() || !std::isfinite(box.area() * zoom)) return inconsistent_scan();
    zoom = std::min(zoom, limits::canvas_side_px / std::max(box.width, box.height));
    // The surface picture must be one that a pack can hold, also with its sides rounded up.
    zoom = std::min(zoom, std::sqrt(0.999 * max_picture_pixels / box.area()));
    const cv::Matx33d crop(zoom, 0, -zoom * box.x, 0, zoom, -zoom * box.y, 0, 0, 1);
    return ScannedCanvas{{std::max(cvRound(zoom * box.width), 1), std::max(cvRound(zoom * box.height), 1)},
                         SmoothMap::flat(crop * upright.homography, camera)};
}

Result<ScannedCanvas> kept_canvas(std::span<const OutputScan> outputs, std::span<const std::size_t> kept, Size size) {
    std::vector<Tie> ties;
    for (const std::size_t index : kept) {
        for (const Tie& tie : outputs[index].ties)
            ties.push_back({tie.to, point_of(outputs[index].setup.canvas_uv(tie.from), size)});
    }
    return ScannedCanvas{size, LIMN_TRY(fit_map(ties, outputs.front().light.size()))};
}

Result<warp::View> view_on(const ScannedCanvas& canvas, const OutputScan& output) {
    // Whole thousandths read well in outputs.json.
    constexpr int steps = 1000;
    const cv::Rect2d box = lit_box(output, canvas.from_camera) & cv::Rect2d({}, cv::Size2d(to_cv(canvas.size)));
    const cv::Point2d step(1.0 * canvas.size.width / steps, 1.0 * canvas.size.height / steps);
    if (box.width < 10 * step.x || box.height < 10 * step.y)
        return fail(Code::invalid,
                    "its light is outside the canvas that is kept; aim it there, or scan with no --keep");
    const cv::Point min(cvFloor(box.x / step.x), cvFloor(box.y / step.y));
    const cv::Point max(std::min(cvCeil(box.br().x / step.x), steps), std::min(cvCeil(box.br().y / step.y), steps));
    return warp::View{uv_of(min, {steps, steps}), uv_of(max, {steps, steps})};
}

Result<FittedAlignment> alignment_for(const OutputScan& output, std::vector<Tie> ties, Size canvas,
                                      const warp::View& view) {
    for (Tie& tie : ties) {
        const Uv place = uv_of(tie.to, canvas);
        tie.to = point_of({(place.u - view.min.u) / view.extent().u, (place.v - view.min.v) / view.extent().v},
                          output.setup.size);
    }
    warp::Alignment kept = output.setup.warp.alignment();
    kept.fit = warp::Fit::stretch;
    return fit_alignment(std::move(ties), output.setup.size, std::move(kept));
}

}  // namespace limn::prep
