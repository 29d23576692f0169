#pragma once

#include <functional>

#include "prep/pack/pack_folder.hpp"
#include "prep/pack/reconcile.hpp"
#include "prep/pack/selections.hpp"

namespace limn::hosts {

/// A new version of a pack, not yet saved.
struct Cut {
    prep::Draft draft;
    /// If unset, the changes are found by overlap.
    std::optional<std::vector<prep::Change>> changes;
    /// For finding the changes by overlap.
    prep::ChosenTags chosen;
    /// Set if the draft is a version from the pack's history.
    std::optional<prep::Step> step;
    /// Where in a photo the projector's frame was, or empty.
    cv::Mat framed;
    /// Sentences for the user.
    std::vector<std::string> warnings;
    /// What was measured on the way.
    nlohmann::json figures = nlohmann::json::object();
};

[[nodiscard]] Result<Cut> cut_from_history(const prep::PackFolder& folder, prep::Step step);
/// The pack as it is, with this picture as its depth map.
[[nodiscard]] Result<Cut> cut_with_depth(const prep::PackFolder& folder, const Path& picture);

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
