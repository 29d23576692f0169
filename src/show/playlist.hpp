#pragma once

#include <optional>
#include <string>
#include <vector>

#include "show/calendar.hpp"
#include "show/switcher.hpp"

namespace limn::show {

/// How long a look stays, from the start of its fade to the start of the next one's.
struct Length {
    enum class Unit : std::uint8_t { bars, seconds };
    static constexpr Names<2> unit_names{"bars", "seconds"};

    Unit unit = Unit::seconds;
    double amount = 0;
};

/// A saved look and how it comes on, as a playlist, a cue or `look.play` gives it.
struct LookRequest {
    [[nodiscard]] Take take_of(LookPtr loaded, Sequence sequence, double default_fade_s) const;
    /// How long this look stays. A timed piece's length is in seconds, and is its own unless the request has one.
    [[nodiscard]] std::optional<Length> length_with(const Look& frozen) const;
    /// The same in seconds, with bars at the look's own tempo. It is 0 if neither has a length.
    [[nodiscard]] double seconds_with(const Look& frozen) const;
    /// The time that must be free for it to begin. A look that is no piece may be cut short, and needs none.
    [[nodiscard]] double uncut_s(const Look& frozen) const;
    /// The error for a playlist's request that has no length, when its look is not a timed piece.
    [[nodiscard]] Error missing_length() const;

    std::string look;
    std::optional<double> fade_s;
    Quantize quantize = Quantize::now;
    bool rewinds = false;
    std::optional<Length> length;
};

/// A look that cuts in by the clock on the wall: once `at` a time, or again and again.
struct ScheduleLine {
    LookRequest request;
    std::optional<TimeOfDay> at;
    /// These three are for a line with no `at`.
    int every_s = 0;
    std::optional<TimeOfDay> from;
    std::optional<TimeOfDay> until;
    Weekdays days = every_day;
};

/// An entry or a line of the schedule that cannot play.
struct SkippedLook {
    std::size_t index = 0;
    std::optional<std::string> look;
    std::string message;
};

struct Playlist {
    /// A bad entry is kept as its error, so that the others can play.
    using Entry = Result<LookRequest>;

    /// The entry that plays at this step. Shuffled, each round has every entry once, and none comes twice running.
    [[nodiscard]] std::size_t index_at(std::uint64_t step, std::uint64_t seed) const;
    /// The names of its looks, sorted, each once.
    [[nodiscard]] std::vector<std::string> looks() const;
    [[nodiscard]] bool is_empty() const { return entries.empty() && schedule.empty(); }
    /// What is wrong with each bad entry and line.
    [[nodiscard]] std::vector<Error> errors() const;

    /// What it was parsed from.
    std::string text;
    std::vector<Entry> entries;
    bool is_shuffled = false;
    Calendar calendar;
    std::vector<Result<ScheduleLine>> schedule;
};

/// A playlist with its looks, as they all were when it was started. It is not empty.
struct ArmedPlaylist {
    /// These two give the look of an entry and of a line of the schedule, or the reason why that cannot play.
    [[nodiscard]] Result<LookPtr> look_at(std::size_t index) const;
    [[nodiscard]] Result<LookPtr> scheduled_look(std::size_t line) const;
    /// Fails if nothing in it can play.
    [[nodiscard]] Result<> check_has_look() const;

    Playlist playlist;
    FrozenLooks looks;
};

}  // namespace limn::show
