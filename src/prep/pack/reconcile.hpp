#pragma once

#include <functional>

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// Tags that were chosen for a new cut. A region that has one as its first keeps it, whatever else it inherits.
struct ChosenTags {
    std::set<std::string> tags;
    /// Gives such a region its id, if it inherits none. It is called in the order of the cut's regions.
    std::function<void(Region& region, std::set<std::string>& taken)> name;
};

/// Gives the regions of a new cut the ids, tags, groups and labels of those in `old` that they overlap.
[[nodiscard]] std::vector<Change> reconcile(Draft& fresh, const Draft& old, const ChosenTags& chosen = {});

/// The region `piece` was cut from `whole`, and is lit by whatever lit that.
void note_split(Draft& draft, const Region& whole, Region& piece);
/// `heir` is lit by whatever lit `absorbed`.
void note_merge(Draft& draft, Region& heir, const Region& absorbed);

}  // namespace limn::prep
