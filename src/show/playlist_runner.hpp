#pragma once

#include "show/environment.hpp"

namespace limn::show {

class Show;

/// Only an operator can override the playlist's hours. A cue may be a visitor who trips a sensor.
enum class Initiator : std::uint8_t { by_operator, by_cue };

struct PlaylistStatus {
    struct Skipped {
        std::size_t index = 0;
        std::optional<std::string> look;
        std::string message;
    };

    PlaylistProgress::State state = PlaylistProgress::State::stopped;
    bool is_off = false;
    std::optional<std::size_t> index;
    std::optional<std::string> look;
    std::optional<std::string> next;
    std::optional<double> remaining_s;
    std::optional<double> progress;
    std::size_t entries = 0;
    std::vector<Skipped> skipped;
};

/// Plays a playlist on live, with the next look loaded ahead, and keeps its hours. It never touches design.
class PlaylistRunner {
public:
    PlaylistRunner(Show& show, Environment& environment) : show_(show), environment_(environment) {}

    [[nodiscard]] const PlaylistProgress& progress() const { return progress_; }
    [[nodiscard]] PlaylistStatus status() const;
    /// Whether the hours hold the wall dark.
    [[nodiscard]] bool is_off() const { return is_off_; }
    [[nodiscard]] const ScheduledBlackout& blackout() const { return blackout_; }

    /// The look that is loaded ahead, or null.
    [[nodiscard]] LookPtr loaded_look() const;
    /// Replaces that with another loading of the same look.
    void refresh(const LookPtr& look);

    /// Goes on from where an earlier engine was at the time `since`. Live must have its first look by now.
    void restore(PlaylistProgress progress, Instant since);
    /// Reads the playlist and its looks afresh. If that fails, what was playing plays on.
    void start(std::optional<std::size_t> index, Initiator initiator, std::function<void(Result<>)> done);
    /// Reads them afresh, and keeps the place.
    void reload();
    /// Replaces the running playlist with one that differs only in its hours, and keeps the place.
    void correct_hours(Playlist corrected);
    Result<> next(Initiator initiator);
    Result<> resume(Initiator initiator);
    /// These two leave the look that is on live.
    void pause(Initiator initiator);
    void stop(Initiator initiator);

    /// Another take has been accepted. With a length the playlist goes on after it, and without one it pauses.
    void interrupt(Initiator initiator, const std::string& look, std::optional<Length> length);
    /// A promote has been accepted, which interrupts too. `replaces_promote` is whether another was still waiting.
    void note_promote(bool replaces_promote);
    /// That promote will not reach live, so its interruption is undone.
    void note_promote_cancelled();
    /// With one leg, the scene file has been saved. It has live for the rest of the current entry's time.
    void note_edit();
    /// Live has gone back from this look, so its entry is not played again.
    void note_rollback(const LookPtr& failed, const std::string& cause);
    /// Call it every few milliseconds.
    void tick();

private:
    /// The search for the look that comes next.
    struct Upcoming {
        /// The step that the search began at, and the one that it has reached.
        std::uint64_t from = 0;
        std::uint64_t step = 0;
        bool is_ready = false;
        /// Null once ready if no entry loads.
        LookPtr look;
    };

    /// What an interruption changes.
    struct BeforePromote {
        PlaylistProgress::State state;
        std::optional<Hours::Period> overridden;
    };

    [[nodiscard]] bool is_playing() const { return progress_.state == PlaylistProgress::State::playing; }
    [[nodiscard]] std::size_t index_at(std::uint64_t step) const;
    [[nodiscard]] std::uint64_t next_step() const;
    [[nodiscard]] std::uint64_t next_round() const;
    /// Whether the current entry's look is on live, or on its way there.
    [[nodiscard]] bool is_current_entry_live() const;
    [[nodiscard]] double remaining_s() const;
    [[nodiscard]] std::optional<Hours::Period> period_now();

    void adopt(PlaylistProgress progress);
    /// Brings a paused playlist's look up to date on live. One that plays takes its entry again.
    void refresh_paused_look();
    void update();
    void keep_hours();
    void begin_evening(Hours::Period period);
    void move_blackout(bool is_on, std::chrono::nanoseconds length, std::chrono::nanoseconds delay = {});
    void load_ahead();
    /// Tries one entry after another until a look loads.
    void search(const std::shared_ptr<Upcoming>& upcoming);
    void skip(std::size_t index, const std::string& cause);
    void pass_time(double seconds);
    void begin(const Upcoming& upcoming, double delay_s);

    Show& show_;
    Environment& environment_;
    PlaylistProgress progress_;
    /// Empty once anything else has started, paused or resumed the playlist.
    std::optional<BeforePromote> before_promote_;
    /// A load whose search has been replaced finds its pointer expired.
    std::shared_ptr<Upcoming> upcoming_;
    /// The version of the current entry's look that was last taken.
    LookPtr taken_;
    /// A start that was asked for before this has been cancelled by a pause or a stop.
    Sequence halted_at_ = 0;
    /// The causes, by index. Entries that were rolled back are not tried again.
    std::map<std::size_t, std::string> skipped_;
    std::map<std::size_t, std::string> rolled_back_;
    /// The next look is taken as soon as it is ready.
    bool is_hurried_ = false;
    /// The next look is the current entry's again, since live does not have it.
    bool repeats_step_ = false;
    bool is_off_ = false;
    /// The hours have begun, and the evening's first look has not.
    bool awaits_opening_look_ = false;
    ScheduledBlackout blackout_;
    Instant ticked_{};
    std::optional<LocalTime> last_local_time_;
};

}  // namespace limn::show
