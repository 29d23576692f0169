#include "prep/pack/edit_actions.hpp"
#include "prep/pack/outline.hpp"
#include "prep/pack/reconcile.hpp"

namespace limn::prep {
namespace {

/// Null if the param `id` is wrong.
Region* named_region(const Edit& edit) {
    const auto index = edit.params["id"].choice<std::size_t>("layer id", edit.draft.ids());
    return index ? &edit.draft.regions[*index] : nullptr;
}

/// Checks the params, so all of them must have been read.
Result<Patch> marked_area(const Edit& edit, const std::vector<Stroke>& strokes, const Patch& start = {}) {
    LIMN_TRY(edit.params.check());
    Patch marked = LIMN_TRY(edit.painter.paint(strokes, edit.folder, start));
    if (marked.is_blank()) return fail(Code::nothing_marked, "Nothing is marked yet. Paint an area first.");
    return marked;
}

Region labelled_region(const std::string& name, Draft& draft) {
    return {.id = claim_id(id_from_name(name), draft.retired), .entry = {{"label", name}}};
}

}  // namespace

Result<Changes> add_region(const Edit& edit) {
    const std::string name(trimmed(edit.params["name"].string("")));
    const std::vector<Stroke> strokes = read_strokes(edit.params["strokes"], edit.folder);
    const Patch marked = LIMN_TRY(marked_area(edit, strokes));
    LIMN_TRY(edit.check_room(1));
    Region& region = edit.draft.regions.emplace_back(
        name.empty() ? Region{.id = claim_number("region", edit.draft.retired)} : labelled_region(name, edit.draft));
    set_patch(region, marked);
    set_outline(region, strokes);
    return Changes{{Change::Kind::added, {region.id}}};
}

Result<Changes> reshape_region(const Edit& edit) {
    Region* region = named_region(edit);
    const bool replaces = edit.params["replace"].boolean(false);
    const std::vector<Stroke> strokes = read_strokes(edit.params["strokes"], edit.folder);
    LIMN_TRY(edit.params.check());
    const Patch marked = LIMN_TRY(marked_area(edit, strokes, replaces ? Patch() : Patch::of(*region)));
    std::vector<Stroke> outline = replaces ? std::vector<Stroke>() : outline_of(*region, edit.folder);
    const bool is_drawn = replaces || !outline.empty();
    outline.insert(outline.end(), strokes.begin(), strokes.end());
    set_patch(*region, marked);
    if (is_drawn && outline.size() <= max_strokes) set_outline(*region, outline);
    return Changes{{Change::Kind::reshaped, {region->id}}};
}

Result<Changes> split_region(const Edit& edit) {
    Region* whole = named_region(edit);
    const std::string name(trimmed(edit.params["name"].string("")));
    const Patch marked = LIMN_TRY(marked_area(edit, read_strokes(edit.params["strokes"], edit.folder)));
    LIMN_TRY(edit.check_room(1));
    const cv::Mat under = whole->box.empty() ? cv::Mat() : whole->pixels.mul(marked.within(whole->box), 1.0 / 255);
    const Patch part = Patch::cropped(under, whole->box.tl());
    if (part.is_blank())
        return fail(Code::misses_region, "The marks miss the region. Paint the part that is to be cut off.");
    const Patch rest = Patch::cropped(whole->pixels - under, whole->box.tl());
    if (rest.is_blank()) return fail(Code::covers_region, "The marks cover the whole region. Paint only a part of it.");

    Region piece =
        name.empty() ? Region{.id = claim_id(whole->id, edit.draft.retired)} : labelled_region(name, edit.draft);
    set_patch(piece, part);
    set_patch(*whole, rest);
    note_split(edit.draft, *whole, piece);
    Changes changes{{Change::Kind::split, {whole->id, piece.id}}};
    edit.draft.regions.push_back(std::move(piece));
    return changes;
}

}  // namespace limn::prep
