#pragma once

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// Gives the regions of a new cut the ids, tags, groups and labels of those in `old` that they overlap.
[[nodiscard]] std::vector<Change> reconcile(Draft& fresh, const Draft& old);

/// The region `piece` was cut from `whole`, and is lit by whatever lit that.
void note_split(Draft& draft, const Region& whole, Region& piece);
/// `heir` is lit by whatever lit `absorbed`.
void note_merge(Draft& draft, Region& heir, const Region& absorbed);

}  // namespace limn::prep
