#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/autopilot/look_request.hpp"

namespace limn::engine {

/// When in each day a show is on, in seconds after local midnight. It may run past midnight.
struct Hours {
    [[nodiscard]] bool hold(double time_of_day_s) const;

    int on_s = 0;
    int off_s = 0;
};

/// By this machine's clock and time zone.
[[nodiscard]] double time_of_day_now();

/// playlist.json.
struct Playlist {
    /// A bad entry is kept as what is wrong with it, so that the others can play.
    using Entry = Result<LookRequest>;

    /// Fails if the whole is wrong. Warnings go to `report`.
    [[nodiscard]] static Result<Playlist> parse(const std::string& text, const std::string& origin, Report& report);
    /// Fails too if it has no good entry.
    [[nodiscard]] static Result<Playlist> read(const Path& file, Report& report);

    /// The entry that plays at this step. Shuffled, each round has every entry once, and none comes twice running.
    [[nodiscard]] std::size_t index_at(std::uint64_t step, std::uint64_t seed) const;
    /// Sorted, each once.
    [[nodiscard]] std::vector<std::string> looks() const;

    std::string text;
    std::vector<Entry> entries;
    bool is_shuffled = false;
    std::optional<Hours> hours;
};

}  // namespace limn::engine
