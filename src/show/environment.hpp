#pragma once

#include "show/playlist.hpp"

namespace limn::show {

/// What a call to the show has changed.
enum class Change : std::uint8_t {
    picture,     // Design's look, a clock, or the scheduled blackout.
    clock_trim,  // A clock's pace, by a hair, to keep step with the sound.
    knobs,       // A slider or an override.
    masters,
    take,     // A take was accepted or cancelled, or its fade has begun.
    arrival,  // Another leg is live.
    playlist,
    cues,
    control_value,
    saved_state,  // Only something else in the snapshot.
};

enum class Notice : std::uint8_t { info, warning };

/// All that the show needs from outside: the engine, or a test. The show calls it on the show's own thread. Each `done`
/// is called later on that thread, in the order of the requests.
class Environment {
public:
    virtual ~Environment() = default;

    [[nodiscard]] virtual Instant now() const = 0;
    /// Unlike now(), this steps when the machine's clock is set.
    [[nodiscard]] virtual double unix_s() const = 0;
    [[nodiscard]] virtual TimeZone time_zone() const = 0;
    [[nodiscard]] virtual std::uint32_t random_seed() = 0;

    /// Reads saved looks from the author's files. With a `promoted` look, one fails if it holds work that is not in
    /// that promote: a file that is saved after this call, or another version of an effect or pack that the two share.
    virtual void freeze_looks(std::vector<std::string> names, LookPtr promoted,
                              std::function<void(FrozenLooks)> done) = 0;
    /// Reads the playlist and its looks from the author's files.
    virtual void freeze_playlist(std::function<void(Result<ArmedPlaylist>)> done) = 0;
    /// Makes a frozen look ready to draw.
    virtual void load(LookPtr look, std::function<void(Result<LookPtr>)> done) = 0;

    virtual void on_change(Change change) = 0;
    /// Live has gone back from a look that failed its probation. This may be the only copy of it.
    virtual void on_rollback(const LookPtr& failed, const std::string& cause) = 0;
    virtual void log(Notice level, const std::string& text) = 0;
};

}  // namespace limn::show
