#include <algorithm>

#include "prep/pack/edit_actions.hpp"
#include "prep/pack/morphology.hpp"
#include "prep/pack/outline.hpp"
#include "prep/pack/reconcile.hpp"
#include "prep/progress.hpp"

namespace limn::prep {
namespace {

std::vector<std::string> ids_of(const std::vector<Region*>& regions) {
    std::vector<std::string> ids(regions.size());
    std::ranges::transform(regions, ids.begin(), &Region::id);
    return ids;
}

void erase_regions(Draft& draft, std::span<const std::string> ids) {
    std::erase_if(draft.regions, [&](const Region& region) { return std::ranges::contains(ids, region.id); });
}

/// A copy of window_03 is the next window. A copy of door, or of door_2, is the next door.
std::string id_of_copy(const std::string& id, std::set<std::string>& taken) {
    const std::size_t gap = id.find_last_not_of("0123456789");
    if (gap == std::string::npos || gap == 0 || gap + 1 == id.size() || id[gap] != '_') return claim_id(id, taken);
    const std::string stem = id.substr(0, gap);
    if (id.size() - gap > 2) return claim_number(stem, taken);
    return claim_id(taken.contains(stem) ? stem : id, taken);
}

/// A drawn region is drawn again in its new place. Any other moves by whole pixels, which leaves its edge as it is.
Region moved_copy(const Region& original, cv::Point2d offset, const Edit& edit) {
    const Size canvas = edit.draft.size;
    const cv::Point step = cv::Point2d(offset.x * canvas.width, offset.y * canvas.height);
    Region copy{.id = id_of_copy(original.id, edit.draft.retired)};
    if (std::vector<Stroke> outline = outline_of(original, edit.folder); !outline.empty()) {
        for (Stroke& stroke : outline) {
            for (cv::Point2d& point : std::get<Shape>(stroke.tool).points) point += offset;
        }
        set_patch(copy, paint_shapes(outline, canvas));
        set_outline(copy, outline);
    } else {
        const Patch moved{original.box + step, original.pixels};
        const cv::Rect shown = moved.box & cv::Rect({}, to_cv(canvas));
        set_patch(copy, Patch::cropped(moved.within(shown), shown.tl()));
    }
    note_split(edit.draft, original, copy);
    if (copy.entry.value("source_box", nlohmann::json()).is_array()) {
        for (int side = 0; nlohmann::json& value : copy.entry["source_box"])
            value = value.get<double>() + (side++ % 2 == 0 ? step.x : step.y);
    }
    return copy;
}

Patch with_changed_edge(Action action, const Patch& mask, double pixels, Size canvas) {
    if (action == Action::grow) return grown(mask, pixels, canvas);
    if (action == Action::shrink) return eroded(mask, pixels, canvas);
    if (action == Action::feather) return feathered(mask, pixels, canvas);
    return without_holes(mask);
}

}  // namespace

Result<Changes> merge_regions(const Edit& edit) {
    const std::vector<Region*> chosen = edit.chosen_regions(2);
    LIMN_TRY(edit.params.check());
    cv::Rect box;
    for (const Region* region : chosen) box |= region->box;
    Region& heir = *chosen.front();
    cv::Mat mask = Patch::of(heir).within(box);
    for (const Region* absorbed : std::span(chosen).subspan(1)) {
        // The masks are summed, so that no seam is left where two soft edges met.
        if (!absorbed->box.empty()) mask(absorbed->box - box.tl()) += absorbed->pixels;
        note_merge(edit.draft, heir, *absorbed);
    }
    const Patch merged = Patch::cropped(mask, box.tl());
    if (merged.box.empty()) return fail(Code::nothing_marked, "These regions are all empty, so they cannot be merged.");
    set_patch(heir, merged);
    const std::vector<std::string> ids = ids_of(chosen);
    erase_regions(edit.draft, std::span(ids).subspan(1));
    return Changes{{Change::Kind::merged, ids}};
}

Result<Changes> remove_regions(const Edit& edit) {
    const std::vector<std::string> ids = ids_of(edit.chosen_regions(1));
    erase_regions(edit.draft, ids);
    if (edit.draft.regions.empty()) edit.params["ids"].error("a pack needs one region at least; add another first");
    LIMN_TRY(edit.params.check());
    return Changes{{Change::Kind::lost, ids}};
}

Result<Changes> set_relief(const Edit& edit) {
    const double relief = edit.params["relief"].number_in(-1, 1);
    for (Region* region : edit.chosen_regions(1)) {
        region->entry.erase("relief");
        if (relief != 0) region->entry["relief"] = relief;
    }
    LIMN_TRY(edit.params.check());
    // No outline changes, so there is nothing to report.
    return Changes();
}

Result<Changes> duplicate_regions(const Edit& edit) {
    const std::vector<Region*> chosen = edit.chosen_regions(1);
    const std::vector<double> uv = edit.params["offset"].numbers(2);
    LIMN_TRY(edit.params.check());
    LIMN_TRY(edit.check_room(chosen.size()));
    const cv::Point2d offset(std::clamp(uv[0], -2.0, 2.0), std::clamp(uv[1], -2.0, 2.0));
    std::vector<Region> copies;
    for (const Region* original : chosen) {
        copies.push_back(moved_copy(*original, offset, edit));
        if (Patch::of(copies.back()).is_blank())
            return fail(Code::nothing_marked, "The copy of {} would be off the canvas. Move it less far.",
                        quote(original->id));
    }
    Change change{Change::Kind::added};
    for (Region& copy : copies) change.ids.push_back(edit.draft.regions.emplace_back(std::move(copy)).id);
    return Changes{change};
}

Result<Changes> change_edges(Action action, const Edit& edit) {
    const std::vector<Region*> chosen = edit.chosen_regions(1);
    const double pixels = action == Action::fill ? 0 : edit.params["pixels"].number_in(0.5, 256);
    LIMN_TRY(edit.params.check());
    Progress progress("changing edges", chosen.size());
    Change change{Change::Kind::reshaped};
    for (Region* region : chosen) {
        progress.step();
        if (region->box.empty()) continue;
        const Patch changed = with_changed_edge(action, Patch::of(*region), pixels, edit.draft.size);
        // A region that stays as it is keeps its file and its outline.
        if (changed.box == region->box && cv::norm(changed.pixels, region->pixels, cv::NORM_INF) == 0) continue;
        if (changed.is_blank())
            return fail(Code::nothing_marked, "Nothing would be left of {}. Use fewer pixels.", quote(region->id));
        set_patch(*region, changed);
        change.ids.push_back(region->id);
    }
    return change.ids.empty() ? Changes() : Changes{change};
}

}  // namespace limn::prep
