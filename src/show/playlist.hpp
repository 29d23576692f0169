#pragma once

#include <optional>
#include <string>
#include <vector>

#include "show/hours.hpp"
#include "show/switcher.hpp"

namespace limn::show {

/// How long a look stays, from the start of its fade to the start of the next one's.
struct Length {
    enum class Unit : std::uint8_t { bars, seconds };
    static constexpr Names<2> unit_names{"bars", "seconds"};

    Unit unit = Unit::seconds;
    double amount = 0;
};

/// A saved look and how it comes on, as a playlist's entry, a cue or `look.play` gives it.
struct LookRequest {
    [[nodiscard]] Take take_of(LookPtr loaded, Sequence sequence, double default_fade_s) const;

    std::string look;
    std::optional<double> fade_s;
    Quantize quantize = Quantize::now;
    bool rewinds = false;
    std::optional<Length> length;
};

struct Playlist {
    /// A bad entry is kept as its error, so that the others can play.
    using Entry = Result<LookRequest>;

    /// The entry that plays at this step. Shuffled, each round has every entry once, and none comes twice running.
    [[nodiscard]] std::size_t index_at(std::uint64_t step, std::uint64_t seed) const;
    /// The names of its looks, sorted, each once.
    [[nodiscard]] std::vector<std::string> looks() const;

    /// What it was parsed from.
    std::string text;
    std::vector<Entry> entries;
    bool is_shuffled = false;
    std::optional<Hours> hours;
};

/// A playlist with its looks, as they all were when it was started. It has at least one entry.
struct ArmedPlaylist {
    [[nodiscard]] Result<LookPtr> look_at(std::size_t index) const;
    /// Fails if none of its looks could be frozen.
    [[nodiscard]] Result<> check_has_look() const;

    Playlist playlist;
    FrozenLooks looks;
};

/// How far a playlist has come. It is saved, so that the next engine goes on from there.
struct PlaylistProgress {
    enum class State : std::uint8_t { stopped, playing, paused };
    static constexpr Names<3> state_names{"stopped", "playing", "paused"};

    /// What the playlist is waiting out.
    struct Current {
        std::string look;
        Length length;
        /// Nothing for a cue's look, or for the wait after no look would load.
        std::optional<std::size_t> index;
    };

    /// The look of the current entry, or null.
    [[nodiscard]] LookPtr current_look() const;

    State state = State::stopped;
    /// Null while it is stopped.
    std::shared_ptr<const ArmedPlaylist> armed;
    /// Counts entries, round after round.
    std::uint64_t step = 0;
    std::uint32_t seed = 0;
    /// Nothing until `step` has begun.
    std::optional<Current> current;
    /// The share of the current length that has passed.
    double done = 0;
    /// It was started by --playlist, and so ends with a run that has no such flag.
    bool is_from_flag = false;

    /// The period of the hours that `step` belongs to. Any other open period is a new evening.
    std::optional<Hours::Period> evening;
    /// The closed period in which an operator has lit the wall by hand.
    std::optional<Hours::Period> overridden;
    /// When the engine last saw closing time come.
    std::optional<LocalTime> closed_at;
};

}  // namespace limn::show
