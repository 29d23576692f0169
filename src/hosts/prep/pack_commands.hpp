#pragma once

#include <functional>

#include "prep/pack/pack_folder.hpp"
#include "prep/pack/selections.hpp"
#include "prep/photo/rectify.hpp"

namespace limn::hosts {

/// A new version of a pack, not yet saved.
struct Cut {
    prep::Draft draft;
    /// If unset, the changes are found by overlap.
    std::optional<std::vector<prep::Change>> changes;
    /// True if the draft is the pack's previous version.
    bool is_undo = false;
    /// Where in a photo the projector's frame was, or empty.
    cv::Mat framed;
    /// What was measured on the way.
    nlohmann::json figures = nlohmann::json::object();
};

inline constexpr int usual_region_count = 40;

/// With a `count` of 0, the pack's regions stay.
[[nodiscard]] Result<Cut> cut_photo(const prep::PackFolder& folder, prep::PhotoSet photos, int count);
[[nodiscard]] Result<Cut> cut_before(const prep::PackFolder& folder);

/// The show that uses a pack.
struct PackUsers {
    Path show;
    std::vector<prep::Selection> in_files;
    /// These two are set if an engine asks. It alone changes design's scene and that scene's file.
    std::vector<prep::Selection> in_design;
    Path design_file;
};

/// Gives the cut the identities of the pack that is there.
void settle(Cut& cut, const prep::PackFolder& folder);
/// Saves a settled cut with its pictures, and mends the files that select a split region by id. Gives the figures, and
/// the keys of the protocol's `Cut` that say what changed.
[[nodiscard]] Result<nlohmann::json> publish(Cut& cut, const prep::PackFolder& folder, const PackUsers& users,
                                             bool is_dry_run);

struct PackFlags {
    Path out;
    /// By default, the folder that the pack is in.
    std::optional<Path> show;
    bool updates = false;
    bool is_dry_run = false;
    bool prints_json = false;
};

[[nodiscard]] Result<> make_pack(const PackFlags& flags,
                                 const std::function<Result<Cut>(const prep::PackFolder&)>& make);

}  // namespace limn::hosts
