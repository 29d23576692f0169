#pragma once

#include "prep/pack/edit.hpp"

/// The actions of the protocol's `PackEdit`, which describes their params.
namespace limn::prep {

// These are in edit_by_strokes.cpp.
[[nodiscard]] Result<Changes> add_region(const Edit& edit);
[[nodiscard]] Result<Changes> reshape_region(const Edit& edit);
[[nodiscard]] Result<Changes> split_region(const Edit& edit);

// These are in edit_by_ids.cpp.
[[nodiscard]] Result<Changes> merge_regions(const Edit& edit);
[[nodiscard]] Result<Changes> remove_regions(const Edit& edit);
[[nodiscard]] Result<Changes> set_relief(const Edit& edit);
[[nodiscard]] Result<Changes> duplicate_regions(const Edit& edit);
/// For grow, shrink, feather and fill.
[[nodiscard]] Result<Changes> change_edges(Action action, const Edit& edit);

// These are in edit_grid.cpp and edit_keep.cpp.
[[nodiscard]] Result<Changes> add_grid(const Edit& edit);
[[nodiscard]] Result<Changes> keep_proposals(const Edit& edit);

}  // namespace limn::prep
