#pragma once

#include <optional>
#include <string>

#include "engine/autopilot/playlist.hpp"
#include "engine/design/start_up.hpp"

namespace limn::engine {

/// How far a playlist has come. It is saved, so that the next engine goes on from there.
struct Progress {
    enum class State : std::uint8_t { stopped, playing, paused };
    static constexpr Names<3> state_names{"stopped", "playing", "paused"};

    [[nodiscard]] static Path file_of(const ShowFolder& show) { return show.state_dir() / "playlist.state.json"; }
    [[nodiscard]] static bool was_running(const ShowFolder& show);
    [[nodiscard]] Result<> save(const ShowFolder& show) const;

    State state = State::stopped;
    /// The playlist's text.
    std::string playlist;
    /// Counts entries, round after round.
    std::uint64_t step = 0;
    std::uint32_t seed = 0;
    /// The share of this step's stay that has passed.
    double done = 0;
    /// hash_playlist_files() as last seen, by which the next start tells an edit made while no engine ran.
    std::int64_t seen = 0;
    /// It was started by --playlist, and so ends with a run that has no such flag.
    bool is_from_flag = false;
};

/// What the autopilot does when an engine starts.
struct Opening {
    /// Quick: it reads no look's effects. `flag` is the file of --playlist.
    [[nodiscard]] static Opening choose(const ShowFolder& show, const StartPlan& plan, const std::optional<Path>& flag);

    Progress progress;
    /// Nothing if it is stopped.
    std::optional<Playlist> playlist;
    /// Its looks are the frozen ones, and not those on disk.
    bool is_restored = false;
};

}  // namespace limn::engine
