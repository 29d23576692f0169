#include "prep/pack/edit.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "prep/pack/edit_actions.hpp"

namespace limn::prep {

std::vector<Region*> Edit::chosen_regions(std::size_t min) const {
    const std::vector<std::string_view> ids = draft.ids();
    std::vector<Region*> chosen;
    for (const json::Node& id : params["ids"].items(limits::regions)) {
        const auto index = id.choice<std::size_t>("layer id", ids);
        if (index && !std::ranges::contains(chosen, &draft.regions[*index])) chosen.push_back(&draft.regions[*index]);
    }
    if (chosen.size() < min) params["ids"].expected(fmt::format("at least {} of the layer ids", min));
    return chosen;
}

Result<> Edit::check_room(std::size_t more) const {
    const std::size_t count = draft.regions.size() + more;
    if (count <= limits::regions) return {};
    return fail(Code::too_many_regions, "the pack would have {} regions, over the limit of {}", count, limits::regions);
}

Result<Changes> apply_edit(Action action, const Edit& edit) {
    switch (action) {
        case Action::add: return add_region(edit);
        case Action::reshape: return reshape_region(edit);
        case Action::split: return split_region(edit);
        case Action::merge: return merge_regions(edit);
        case Action::remove: return remove_regions(edit);
        case Action::relief: return set_relief(edit);
        case Action::grid: return add_grid(edit);
        case Action::duplicate: return duplicate_regions(edit);
        case Action::grow:
        case Action::shrink:
        case Action::feather:
        case Action::fill: return change_edges(action, edit);
        case Action::keep: return keep_proposals(edit);
        case Action::undo:
        case Action::redo: break;
    }
    std::unreachable();
}

std::string id_from_name(std::string_view name) {
    return trimmed(name).empty() ? "" : slug_of(in_lower_case(trimmed(name)));
}

std::string unused_tag(const std::string& tag, const Draft& draft) {
    std::set<std::string> in_use;
    for (const Region& region : draft.regions) in_use.insert_range(region.tags);
    return claim_id(tag, in_use);
}

}  // namespace limn::prep
