#include "prep/pack/overview.hpp"

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "prep/pack/patch.hpp"
#include "prep/progress.hpp"
#include "surface/region_map.hpp"

namespace limn::prep {
namespace {

/// The picture is no larger than this, so a larger canvas would only take longer.
Size drawn_size(Size canvas) {
    constexpr int max_side_px = 1600;
    return narrowed_to(canvas, std::max(max_side_px * canvas.width / std::max(canvas.width, canvas.height), 1));
}

class Map {
public:
    Map(Size canvas, std::size_t regions) : size_(drawn_size(canvas)), progress_("drawing the overview", regions) {}

    void add(const Region& region, Size own_canvas, std::string caption, std::optional<text::Ink> ink = {}) {
        masks_.emplace_back(to_image(rescaled(Patch::of(region), own_canvas, size_).within({{}, to_cv(size_)})));
        landmarks_.push_back({&masks_.back(), std::move(caption), ink});
        progress_.step();
    }

    [[nodiscard]] cv::Mat drawn_on(const cv::Mat& photo) const {
        const Image under = photo.empty() ? Image() : to_image(photo);
        return to_mat(surface::draw_map(landmarks_, size_, Rect::covering(size_), photo.empty() ? nullptr : &under));
    }

private:
    Size size_;
    Progress progress_;
    std::deque<surface::Mask> masks_;
    std::vector<surface::Landmark> landmarks_;
};

}  // namespace

cv::Mat draw_overview(const Draft& draft, const cv::Mat& photo) {
    Map map(draft.size, draft.regions.size());
    for (const Region& region : draft.regions) map.add(region, draft.size, region.id);
    return map.drawn_on(photo);
}

cv::Mat draw_changes(const Draft& before, const Draft& after, const std::vector<Change>& changes,
                     const cv::Mat& photo) {
    constexpr Names<5> kind_names{"new", "lost", "split", "merged", "reshaped"};
    constexpr std::array<text::Ink, 5> inks{
        {{60, 255, 110}, {255, 60, 60}, {255, 200, 40}, {220, 110, 255}, {70, 200, 255}}};
    constexpr text::Ink unchanged{110, 110, 110};
    Map map(after.size, after.regions.size());
    const auto add = [&](const Region& region, Size canvas, bool is_old) {
        const auto change = std::ranges::find_if(
            changes, [&](const Change& each) { return std::ranges::contains(each.ids, region.id); });
        if (change == changes.end()) {
            if (!is_old) map.add(region, canvas, "", unchanged);
        } else if (is_old == (change->kind == Change::Kind::lost)) {
            const auto kind = std::to_underlying(change->kind);
            map.add(region, canvas, fmt::format("{}: {}", kind_names[kind], region.id), inks[kind]);
        }
    };
    for (const Region& region : after.regions) add(region, after.size, false);
    for (const Region& region : before.regions) add(region, before.size, true);
    return map.drawn_on(photo);
}

}  // namespace limn::prep
