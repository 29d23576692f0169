#include "prep/pack/stroke_painter.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "prep/pack/colour_selection.hpp"

namespace limn::prep {
namespace {

constexpr std::size_t max_remembered_bytes = 128 * limits::megabyte;

Patch paint_brush(const Brush& brush, Size canvas) {
    // OpenCV draws at 1 / 2^this of a pixel, and has a pixel's centre at a whole number.
    constexpr int fraction_bits = 4;
    std::vector<cv::Point2f> centres;
    centres.reserve(brush.path.size());
    for (const cv::Point2d uv : brush.path)
        centres.emplace_back((std::clamp(uv.x, -1.0, 2.0) * canvas.width) - 0.5,
                             (std::clamp(uv.y, -1.0, 2.0) * canvas.height) - 0.5);
    const int width = std::clamp(cvRound(2 * brush.radius_px), 1, limits::side_px);
    const cv::Point margin((width / 2) + 4, (width / 2) + 4);
    const cv::Rect reach = cv::boundingRect(centres);
    const cv::Rect box = cv::Rect(reach.tl() - margin, reach.br() + margin) & cv::Rect({}, to_cv(canvas));
    if (box.empty()) return {};
    std::vector<cv::Point> path;
    path.reserve(centres.size() + 1);
    for (const cv::Point2f centre : centres) path.emplace_back((centre - cv::Point2f(box.tl())) * (1 << fraction_bits));
    path.push_back(path.back());
    cv::Mat mask = cv::Mat::zeros(box.size(), CV_8U);
    cv::polylines(mask, path, false, 255, width, cv::LINE_AA, fraction_bits);
    return Patch::cropped(mask, box.tl());
}

/// A mask that strokes are added to and taken from. It grows only as far as they reach.
class Painting {
public:
    explicit Painting(const Patch& start) : mask_{start.box, start.pixels.clone()} {}

    void apply(const Patch& stroke, bool subtracts) {
        if (const cv::Rect joined = mask_.box | stroke.box; !subtracts && joined != mask_.box)
            mask_ = {joined, mask_.within(joined)};
        const cv::Rect both = mask_.box & stroke.box;
        if (both.empty()) return;
        cv::Mat under = mask_.pixels(both - mask_.box.tl());
        const cv::Mat over = stroke.pixels(both - stroke.box.tl());
        if (subtracts) {
            cv::min(under, cv::Mat(~over), under);
        } else {
            cv::max(under, over, under);
        }
    }

    [[nodiscard]] Patch result() const { return Patch::cropped(mask_.pixels, mask_.box.tl()); }

private:
    Patch mask_;
};

}  // namespace

Result<Patch> StrokePainter::paint(const std::vector<Stroke>& strokes, const PackFolder& folder, const Patch& start) {
    const Size canvas = folder.existing().size;
    Painting painting(start);
    for (const Stroke& stroke : strokes) {
        if (const auto* shape = std::get_if<Shape>(&stroke.tool)) {
            painting.apply(shape->filled(canvas), stroke.subtracts);
        } else if (const auto* brush = std::get_if<Brush>(&stroke.tool)) {
            painting.apply(paint_brush(*brush, canvas), stroke.subtracts);
        } else if (const auto* region = std::get_if<Patch>(&stroke.tool)) {
            painting.apply(*region, stroke.subtracts);
        } else {
            painting.apply(LIMN_TRY(select_in_photo(stroke, folder.photo())), stroke.subtracts);
        }
    }
    return painting.result();
}

Result<Patch> StrokePainter::select_in_photo(const Stroke& stroke, const cv::Mat& photo) {
    if (photo.data != photo_.data) remembered_.clear();
    photo_ = photo;
    const auto known = std::ranges::find(remembered_, stroke.key, [](const auto& entry) { return entry.first; });
    Patch selected;
    if (known != remembered_.end()) {
        selected = known->second;
        remembered_.erase(known);
    } else if (const auto* wand = std::get_if<Wand>(&stroke.tool)) {
        selected = select_by_wand(photo, wand->at, wand->tolerance);
    } else if (const auto* grab_cut = std::get_if<GrabCut>(&stroke.tool)) {
        selected = select_by_grab_cut(photo, grab_cut->box);
    } else {
        selected = LIMN_TRY(segmenter_.select(photo, std::get<Prompt>(stroke.tool)));
    }
    remembered_.emplace_back(stroke.key, selected);
    std::size_t bytes = 0;
    for (const auto& [key, patch] : remembered_) bytes += patch.pixels.total();
    for (; bytes > max_remembered_bytes || remembered_.size() > max_strokes; remembered_.pop_front())
        bytes -= remembered_.front().second.pixels.total();
    return selected;
}

Patch paint_shapes(const std::vector<Stroke>& strokes, Size canvas) {
    Painting painting({});
    for (const Stroke& stroke : strokes) painting.apply(std::get<Shape>(stroke.tool).filled(canvas), stroke.subtracts);
    return painting.result();
}

}  // namespace limn::prep
