#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "prep/pack/edit_actions.hpp"
#include "prep/pack/proposal_store.hpp"
#include "prep/pack/reconcile.hpp"

namespace limn::prep {
namespace {

/// A proposal that overlaps a region by this IoU is that region.
constexpr double min_same_overlap = 0.8;
/// What lies between the things overlaps a whole wall by more than that, and is still something else.
constexpr double min_same_rest_overlap = 0.98;

/// The proposals that are kept, in reading order, under the tags that they are to have.
struct Kept {
    std::vector<Region> regions;
    /// The tags that a person named, each with the name as it was typed.
    std::map<std::string, std::string> names;
};

void drop_unchosen(std::vector<Region>& proposals, const json::Node& list) {
    std::vector<std::string_view> ids(proposals.size());
    std::ranges::transform(proposals, ids.begin(), &Region::id);
    std::set<std::string> chosen;
    for (const json::Node& id : list.items(limits::regions)) {
        if (id.choice<std::size_t>("proposal", ids)) chosen.insert(id.string());
    }
    std::erase_if(proposals, [&](const Region& proposal) { return !chosen.contains(proposal.id); });
}

/// Each tag is sorted by itself, since other things would break up its rows.
std::vector<Region> in_reading_order_by_tag(std::vector<Region> regions) {
    std::vector<Region> sorted;
    while (!regions.empty()) {
        const std::vector<std::string> tags = regions.front().tags;
        const auto has_tag = [&](const Region& region) { return region.tags == tags; };
        std::vector<Region> alike;
        std::ranges::copy_if(regions, std::back_inserter(alike), has_tag);
        std::erase_if(regions, has_tag);
        std::set<std::string> taken;
        number_in_reading_order(alike, taken);
        std::ranges::move(alike, std::back_inserter(sorted));
    }
    return sorted;
}

Result<Kept> read_kept(const Edit& edit) {
    const Params& params = edit.params;
    const std::string set = params["set"].string();
    // A param of the wrong type is reported even if the set is gone.
    for (const json::Node& id : params["ids"].items(limits::regions)) std::ignore = id.string();
    for (const auto& [tag, name] : params["names"].members()) std::ignore = name.string();
    LIMN_TRY(params.check());

    Kept kept{.regions = LIMN_TRY(load_proposals(set, edit.folder.photo()))};
    std::set<std::string_view> tags;
    for (const Region& proposal : kept.regions) tags.insert(proposal.tags.front());
    for (const auto& [tag, name] : params["names"].members()) {
        if (!tags.contains(tag)) name.unknown("proposed tag", tag, std::vector(tags.begin(), tags.end()));
    }
    if (params["ids"].is_set()) drop_unchosen(kept.regions, params["ids"]);
    if (kept.regions.empty()) params["ids"].error("no proposal is chosen, so there is nothing to keep");
    LIMN_TRY(params.check());

    for (Region& region : kept.regions) {
        const std::string name(trimmed(params["names"][region.tags.front()].string("")));
        if (name.empty()) continue;
        region.tags = {id_from_name(name)};
        kept.names[region.tags.front()] = name;
    }
    kept.regions = in_reading_order_by_tag(std::move(kept.regions));
    return kept;
}

/// Gives a region that is new to the pack its id. One that is alone under its name is called just that.
void name_kept(Region& region, const Kept& kept, std::set<std::string>& taken) {
    const std::string tag = region.tags.front();
    const bool is_alone = std::ranges::count(kept.regions, std::vector{tag}, &Region::tags) == 1;
    const auto name = kept.names.find(tag);
    const bool is_named = name != kept.names.end();
    region.id = is_alone && (is_named || tag == rest_tag) ? claim_id(tag, taken) : claim_number(tag, taken);
    if (is_alone && is_named && name->second != tag) region.entry["label"] = name->second;
}

Region* same_region(const Region& proposal, std::vector<Region>& regions) {
    Region* same = nullptr;
    double best = proposal.tags.front() == rest_tag ? min_same_rest_overlap : min_same_overlap;
    for (Region& region : regions) {
        if (const double overlap = overlap_of(Patch::of(proposal), Patch::of(region)); overlap > best) {
            best = overlap;
            same = &region;
        }
    }
    return same;
}

Result<Changes> add_kept(const Kept& kept, const Edit& edit) {
    std::vector<Region> added;
    for (const Region& proposal : kept.regions) {
        if (Region* same = same_region(proposal, edit.draft.regions); same == nullptr) {
            name_kept(added.emplace_back(proposal), kept, edit.draft.retired);
        } else if (!std::ranges::contains(same->tags, proposal.tags.front())) {
            same->tags.push_back(proposal.tags.front());
        }
    }
    LIMN_TRY(edit.check_room(added.size()));
    Change change{Change::Kind::added};
    for (Region& region : added) change.ids.push_back(edit.draft.regions.emplace_back(std::move(region)).id);
    return change.ids.empty() ? Changes() : Changes{change};
}

Changes replace_with_kept(const Kept& kept, const Edit& edit) {
    edit.draft.regions = kept.regions;
    ChosenTags chosen{.tags = {std::string(rest_tag)},
                      .name = [&](Region& region, std::set<std::string>& taken) { name_kept(region, kept, taken); }};
    for (const auto& [tag, name] : kept.names) chosen.tags.insert(tag);
    return reconcile(edit.draft, edit.folder.existing(), chosen);
}

}  // namespace

Result<Changes> keep_proposals(const Edit& edit) {
    const bool replaces = edit.params["replace"].boolean(false);
    const Kept kept = LIMN_TRY(read_kept(edit));
    return replaces ? replace_with_kept(kept, edit) : add_kept(kept, edit);
}

}  // namespace limn::prep
