#pragma once

#include "prep/pack/params.hpp"
#include "prep/pack/stroke_painter.hpp"

namespace limn::prep {

// clang-format off
enum class Action : std::uint8_t {
    add, reshape, split, merge, remove, relief, grid, duplicate, grow, shrink, feather, fill, keep, undo, redo
};
inline constexpr Names<15> action_names{
    "add", "reshape", "split", "merge", "remove", "relief", "grid", "duplicate", "grow", "shrink", "feather", "fill",
    "keep", "undo", "redo"};
// clang-format on

/// One edit of a pack, under way.
struct Edit {
    /// The regions that the param `ids` names, each once. They are valid until `draft` gains or loses one.
    [[nodiscard]] std::vector<Region*> chosen_regions(std::size_t min) const;
    /// An error if the pack cannot take so many more regions.
    [[nodiscard]] Result<> check_room(std::size_t more) const;

    /// It starts as a copy of the pack in `folder`. After an error it is half changed, and must be dropped.
    Draft& draft;
    const PackFolder& folder;
    const Params& params;
    StrokePainter& painter;
};

using Changes = std::vector<Change>;

/// For any action but undo and redo.
[[nodiscard]] Result<Changes> apply_edit(Action action, const Edit& edit);

/// A name that a person typed, as an id or a tag. Empty if the name is blank.
[[nodiscard]] std::string id_from_name(std::string_view name);
/// `tag`, or else that with a number, so that no region has it yet.
[[nodiscard]] std::string unused_tag(const std::string& tag, const Draft& draft);

}  // namespace limn::prep
