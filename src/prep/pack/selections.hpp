#pragma once

#include <optional>

#include "platform/files.hpp"
#include "prep/pack/draft.hpp"
#include "project/selector_text.hpp"

/// What a show's scenes and looks select in a pack, and what a cut does to that.
namespace limn::prep {

/// The id, tag or group that one binding or post stage selects.
struct Selection {
    /// As the protocol's `Selection`.
    [[nodiscard]] nlohmann::json to_json() const;
    /// Says that it is gone, led by its file if it has one.
    [[nodiscard]] std::string describe_break() const;

    /// From the show's folder. Empty for design's scene.
    Path file;
    bool is_post = false;
    std::string entry_id;
    std::string key;
    std::string value;
};

[[nodiscard]] std::vector<Selection> selections_in_design(const std::string& text);
/// Those of each scene and look in `show` that uses the pack in `pack`.
[[nodiscard]] std::vector<Selection> selections_in_show(const Path& show, const Path& pack);

/// Those that select what `before` has and `after` has not.
[[nodiscard]] std::vector<Selection> broken_by(std::vector<Selection> selections, const Draft& before,
                                               const Draft& after);

/// An id names one region, so it would leave out the other parts of a split. This adds to `draft` a group of the parts
/// of each split region that is selected by id. An undo leaves the group, with the region whole in it.
[[nodiscard]] project::GroupsById group_split_regions(Draft& draft, const std::vector<Change>& changes,
                                                      const std::vector<Selection>& selections);
/// Makes a scene or look of the show select those groups. Its old text goes to the show's history.
[[nodiscard]] Result<> regroup_file(const Path& show, const Path& file, const project::GroupsById& groups);

}  // namespace limn::prep
