#pragma once

#include "show/cue_dispatcher.hpp"
#include "show/playlist_progress.hpp"
#include "show/restart_points.hpp"

namespace limn::show {

/// How far the newest look has come on live, which is how much an engine's death says against it.
enum class Standing : std::uint8_t { unseen, fading, on_probation, proven };
inline constexpr Names<4> standing_names{"unseen", "fading", "on_probation", "proven"};

struct SavedClock {
    /// The clock for a leg that has this look at `then`, or nothing if the look was written for another tempo.
    [[nodiscard]] std::optional<ShowClock> for_look(const Look& look, Instant then, double speed) const {
        if (look.bpm != scene_bpm) return std::nullopt;
        ShowClock clock(then, time, look.is_piece() ? 1 : speed);
        clock.set_paused(then, is_paused);
        return clock;
    }

    Transport time;
    /// The tempo that the leg's look was written for. A tempo that was set by hand is in `time`.
    double scene_bpm = 0;
    bool is_paused = false;
};

/// All that the next engine needs to go on with a show. No look in it is loaded.
struct Snapshot {
    /// The newest look on live or on its way there, and then the proven ones before it.
    std::vector<RestartPoint> points;
    /// That of the first point.
    Standing standing = Standing::proven;
    /// Whether the first point is a saved look, and not design's.
    bool is_saved_look = false;

    /// The clocks and the playlist's progress are as at this time. Only an engine of the same run can use it.
    std::optional<Instant> taken_at;
    SavedClock live_clock;
    SavedClock design_clock;
    PlaylistProgress playlist;
    ArmedCues cues;
    ControlStates controls;
};

}  // namespace limn::show
