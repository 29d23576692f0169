#include "prep/pack/edit.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "prep/pack/reconcile.hpp"
#include "prep/pack/strokes.hpp"

namespace limn::prep {
namespace {

using Kind = Change::Kind;

Region* find(Draft& draft, const json::Node& id) {
    const auto index = id.choice<std::size_t>("layer id", draft.ids());
    return index ? &draft.regions[*index] : nullptr;
}

std::vector<std::string> read_ids(Draft& draft, const json::Node& list, std::size_t min) {
    std::vector<std::string> ids;
    for (const json::Node& id : list.items(limits::regions)) {
        const Region* region = find(draft, id);
        if (region != nullptr && !std::ranges::contains(ids, region->id)) ids.push_back(region->id);
    }
    if (ids.size() < min) list.expected(fmt::format("at least {} of the layer ids", min));
    return ids;
}

void erase(Draft& draft, std::span<const std::string> ids) {
    std::erase_if(draft.regions, [&](const Region& region) { return std::ranges::contains(ids, region.id); });
}

/// A mask that holds only the faint pixels of a soft edge counts as empty.
bool is_blank(const cv::Mat& mask) {
    return cv::countNonZero(mask >= 16) == 0;
}

Region new_region(Draft& draft, const json::Node& params, const std::string& unnamed_id) {
    if (draft.regions.size() == limits::regions)
        params.error(fmt::format("the pack is at the limit of {} regions", limits::regions));
    const std::string name(trimmed(params["name"].string("")));
    Region region;
    if (name.empty() && unnamed_id.empty()) {
        region.id = claim_number("region", draft.retired);
    } else {
        region.id = claim_id(name.empty() ? unnamed_id : slug_of(in_lower_case(name)), draft.retired);
    }
    if (!name.empty()) region.entry["label"] = name;
    return region;
}

Result<std::vector<Change>> split(Draft& draft, Region& whole, const cv::Mat& chosen, const json::Node& params) {
    const cv::Mat before = whole.mask(draft.size);
    const cv::Mat part = before.mul(chosen, 1.0 / 255);
    Region piece = new_region(draft, params, whole.id);
    const cv::Mat rest = before - part;
    if (is_blank(part))
        return fail(Code::misses_region, "The marks miss the region. Paint the part that is to be cut off.");
    if (is_blank(rest)) return fail(Code::covers_region, "The marks cover the whole region. Paint only a part of it.");
    piece.set_mask(part);
    whole.set_mask(rest);
    note_split(draft, whole, piece);
    const Change change{Kind::split, {whole.id, piece.id}};
    draft.regions.push_back(std::move(piece));
    return std::vector{change};
}

std::vector<Change> merge(Draft& draft, const std::vector<std::string>& ids) {
    if (ids.empty()) return {};
    Region& heir = *std::ranges::find(draft.regions, ids.front(), &Region::id);
    cv::Mat mask = heir.mask(draft.size);
    for (const std::string& id : std::span(ids).subspan(1)) {
        const Region& absorbed = *std::ranges::find(draft.regions, id, &Region::id);
        // The masks are summed, so that no seam is left where two soft edges met.
        mask += absorbed.mask(draft.size);
        note_merge(draft, heir, absorbed);
    }
    heir.set_mask(mask);
    erase(draft, std::span(ids).subspan(1));
    return {{Kind::merged, ids}};
}

/// No outline changes, so there is nothing to report.
std::vector<Change> set_relief(Draft& draft, const std::vector<std::string>& ids, double relief) {
    for (Region& region : draft.regions) {
        if (!std::ranges::contains(ids, region.id)) continue;
        region.entry.erase("relief");
        if (relief != 0) region.entry["relief"] = relief;
    }
    return {};
}

}  // namespace

Result<std::vector<Change>> edit(Draft& draft, Action action, const json::Node& params, const PackFolder& folder) {
    if (action == Action::merge) return merge(draft, read_ids(draft, params["ids"], 2));
    if (action == Action::relief)
        return set_relief(draft, read_ids(draft, params["ids"], 1), params["relief"].number_in(-1, 1));
    if (action == Action::remove) {
        const std::vector<std::string> ids = read_ids(draft, params["ids"], 1);
        erase(draft, ids);
        if (draft.regions.empty()) params["ids"].error("a pack needs one region at least; add another first");
        return std::vector{Change{Kind::lost, ids}};
    }
    Region* region = action == Action::add ? nullptr : find(draft, params["id"]);
    cv::Mat mask =
        action == Action::reshape && region != nullptr ? region->mask(draft.size) : Region().mask(draft.size);
    apply_strokes(mask, params["strokes"], draft, folder);
    if (action == Action::add) region = &draft.regions.emplace_back(new_region(draft, params, ""));
    if (region == nullptr) return {};
    if (is_blank(mask)) return fail(Code::nothing_marked, "Nothing is marked yet. Paint an area first.");
    if (action == Action::split) return split(draft, *region, mask, params);
    region->set_mask(mask);
    return std::vector{Change{action == Action::add ? Kind::added : Kind::reshaped, {region->id}}};
}

}  // namespace limn::prep
