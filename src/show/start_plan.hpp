#pragma once

#include "show/snapshot.hpp"
#include "show/start_kind.hpp"

namespace limn::show {

/// All that decides what plays at a start.
struct StartFacts {
    StartKind kind = StartKind::cold;
    bool has_two_legs = false;
    Snapshot saved;
    /// Live's knobs as the last engine left them, or as someone has since written them.
    Knobs knobs;
    bool were_knobs_edited = false;
    /// Whether the scene file differs from every version that the last engine knew of.
    bool was_scene_edited = false;
    /// Whether the newest restart point could not be read, and so is missing from `saved`.
    bool is_live_look_lost = false;
    /// Whether --playlist was given.
    bool has_playlist_flag = false;
};

struct StartPlan {
    /// Gives a loaded look, or null. It is given a restart point's look, or null for the scene file.
    using Load = std::function<LookPtr(const LookPtr&)>;

    /// Loads live's look, trying each choice in turn. It becomes `live` and the first of the state's points.
    void load_live(const Load& load);
    /// Takes the playlist as its files now have it. The place is kept if its text is the same.
    void use_playlist(ArmedPlaylist armed, std::uint32_t seed);
    /// Takes the cues as their files now have them. A saved look stands in for one that fails.
    void use_cues(ArmedCues armed);

    /// What the show goes on from.
    Snapshot state;
    /// Whether the scene file is tried before the restart points, and not after them.
    bool prefers_scene_file = false;
    /// For the scene file, or for a live leg with no look.
    Knobs knobs;
    /// Whether the playlist must be read from its files, and whether it then plays even if it was not playing.
    bool reads_playlist = false;
    bool starts_playlist = false;
    /// Whether the cues' looks are armed from their files again.
    bool rearms_cues = false;
    /// Looks that will not play again. They belong in the history.
    std::vector<LookPtr> dropped;
    LookPtr live;
    /// Whether `live` stands in for the look that was playing, to which the saved clock belongs.
    bool has_fallen_back = false;
};

/// Decides what plays at a start. It is a pure function.
[[nodiscard]] StartPlan plan_start(StartFacts facts);

/// Drops each `@solo`, since one that was left on last night would keep most of tonight's show dark.
void drop_solos(Knobs& knobs);

}  // namespace limn::show
