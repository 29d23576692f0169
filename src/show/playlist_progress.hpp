#pragma once

#include "show/playlist.hpp"

namespace limn::show {

/// How far a playlist has come. It is saved, so that the next engine goes on from there.
struct PlaylistProgress {
    enum class State : std::uint8_t { stopped, playing, paused };
    static constexpr Names<3> state_names{"stopped", "playing", "paused"};

    /// What the playlist is waiting out.
    struct Current {
        std::string look;
        Length length;
        /// Set only for an entry's look.
        std::optional<std::size_t> index;
        /// The id of a timed piece. While live has it, its own clock says how much is done.
        std::string piece;
        /// Set only for a scheduled look.
        std::optional<UnixTime> scheduled_at;
        /// Whether `step` is still to come, and is not over with this.
        bool precedes_step = false;
    };

    /// The current entry's or scheduled look, or null.
    [[nodiscard]] LookPtr current_look() const;
    [[nodiscard]] bool has_begun_step() const { return current && !current->precedes_step; }
    /// The first step of the next round.
    [[nodiscard]] std::uint64_t next_round() const;

    /// In these five, `live` is the leg that live has or is about to have.
    [[nodiscard]] bool is_current_look_on(const Leg& live) const;
    [[nodiscard]] bool is_current_piece_on(const Leg& live) const;
    /// Infinite while bars stand still.
    [[nodiscard]] double remaining_s(const Leg& live, Instant now) const;
    /// The part of that in which a scheduled piece is still playing.
    [[nodiscard]] double scheduled_piece_left_s(const Leg& live, Instant now) const;
    /// Brings `done` up to date, after so many seconds of play.
    void pass_time(const Leg& live, Instant now, double seconds);

    /// After a cold start, moves a scheduled look on to where the clock on the wall says that it is.
    void catch_up(double unix_s);
    /// Where the clock of the look on live then starts. A piece must not play from its beginning out of turn.
    [[nodiscard]] double place_in(const Look& live) const;

    State state = State::stopped;
    /// Null while it is stopped.
    std::shared_ptr<const ArmedPlaylist> armed;
    /// Counts entries, round after round.
    std::uint64_t step = 0;
    std::uint32_t seed = 0;
    /// Nothing until `step` or a scheduled look has begun.
    std::optional<Current> current;
    /// The share of the current length that has passed.
    double done = 0;
    /// It was started by --playlist, and so ends with a run that has no such flag.
    bool is_from_flag = false;

    /// The period of the hours that `step` belongs to. Any other open period is a new evening.
    std::optional<Period::Number> evening;
    /// The closed period in which an operator has lit the wall by hand.
    std::optional<Period::Number> overridden;
    /// When the engine last saw closing time come.
    std::optional<LocalTime> closed_at;
    /// The scheduled looks up to this time have been begun or left out.
    std::optional<UnixTime> schedule_done_to;
};

}  // namespace limn::show
