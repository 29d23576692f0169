#pragma once

#include "base/report.hpp"
#include "engine/show_folder.hpp"
#include "scene/knobs.hpp"
#include "warp/alignment.hpp"

namespace limn::engine {

/// How this place is set tonight, whichever scene plays: session.json and alignment.json.
struct Venue {
    scene::Knobs knobs;
    warp::Warp warp;
    /// The warp came from an old calibration matrix, and is not in alignment.json yet.
    bool is_migrated = false;
};

/// Writes nothing. A bad file only warns, and the defaults stand in for it.
[[nodiscard]] Venue read_venue(const ShowFolder& show, Report& report);

/// Writes alignment.json. The one that was there goes to the history.
[[nodiscard]] Result<> save_migration(const ShowFolder& show, const warp::Warp& warp);

}  // namespace limn::engine
