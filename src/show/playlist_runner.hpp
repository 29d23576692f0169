#pragma once

#include "show/entry_loader.hpp"
#include "show/scheduler.hpp"

namespace limn::show {

class Show;

/// Only an operator can override the playlist's hours. A cue may be a visitor who trips a sensor.
enum class Initiator : std::uint8_t { by_operator, by_cue };

struct PlaylistStatus {
    struct Scheduled {
        std::string look;
        /// As HH:MM:SS.
        std::string time;
        double in_s = 0;
    };

    PlaylistProgress::State state = PlaylistProgress::State::stopped;
    bool is_off = false;
    std::optional<std::size_t> index;
    std::optional<std::string> look;
    std::optional<std::string> next;
    std::optional<double> remaining_s;
    std::optional<double> progress;
    std::size_t entries = 0;
    /// The next look that the schedule will cut in.
    std::optional<Scheduled> scheduled;
    std::vector<SkippedLook> skipped;
    std::vector<SkippedLook> skipped_schedule;
};

/// Plays a playlist on live, cuts its scheduled looks in, and keeps its hours. It never touches design.
class PlaylistRunner {
public:
    PlaylistRunner(Show& show, Environment& environment) : show_(show), environment_(environment) {}

    [[nodiscard]] const PlaylistProgress& progress() const { return progress_; }
    [[nodiscard]] PlaylistStatus status() const;
    /// Whether the hours hold the wall dark.
    [[nodiscard]] bool is_off() const { return is_off_; }
    /// Whether the wall is dark because the playlist has only a schedule, and none of its looks is due.
    [[nodiscard]] bool is_between_looks() const;
    [[nodiscard]] const ScheduledBlackout& blackout() const { return blackout_; }
    /// Whether the hours let the wall be lit now, open within `ahead_s`, or closed less than `behind_s` ago. It is
    /// nothing if no playlist with hours or days is running.
    [[nodiscard]] std::optional<bool> is_lit_near(std::int64_t ahead_s, std::int64_t behind_s) const;
    /// Fails if closing time or a scheduled look would cut short a piece that ends `ends_in_s` from now.
    [[nodiscard]] Result<> check_time_for(const std::string& piece, double ends_in_s) const;
    /// The running playlist, without the scheduled looks that have failed since it was started.
    [[nodiscard]] std::optional<ArmedPlaylist> playable() const;

    /// The looks that are loaded ahead. Either may be null.
    [[nodiscard]] std::array<LookPtr, 2> loaded_looks() const;
    /// Replaces one of those with another loading of the same look.
    void refresh(const LookPtr& look);

    /// Goes on from where an earlier engine was at the time `since`. Live must have its first look by now.
    void restore(PlaylistProgress progress, Instant since);
    /// Reads the playlist and its looks afresh. If that fails, what was playing plays on.
    void start(std::optional<std::size_t> index, Initiator initiator, std::function<void(Result<>)> done);
    /// Reads them afresh, and keeps the place.
    void reload();
    /// Replaces the running playlist with one that differs only in its calendar and schedule, and keeps the place.
    void correct_times(Playlist corrected);
    Result<> next(Initiator initiator);
    Result<> resume(Initiator initiator);
    /// These two leave the look that is on live.
    void pause(Initiator initiator);
    void stop(Initiator initiator);

    /// A saved look has been accepted for live. With a length the playlist goes on after it, and otherwise it pauses.
    void note_play(Initiator initiator, const LookRequest& request, const Look& look);
    /// A promote has been accepted, which pauses it. `replaces_promote` is whether another was still waiting.
    void note_promote(bool replaces_promote);
    /// That promote will not reach live, so its interruption is undone.
    void note_promote_cancelled();
    /// With one leg, the scene file has been saved. It has live for the rest of the current entry's time.
    void note_edit();
    /// Live has gone back from this look, so its entry or line is not played again.
    void note_rollback(const LookPtr& failed, const std::string& cause);
    /// Call it every few milliseconds.
    void tick();

private:
    /// What an interruption changes.
    struct BeforePromote {
        PlaylistProgress::State state;
        std::optional<Period::Number> overridden;
    };

    [[nodiscard]] bool is_playing() const { return progress_.state == PlaylistProgress::State::playing; }
    [[nodiscard]] std::uint64_t next_step() const;
    /// The leg that live has, or that is on its way there.
    [[nodiscard]] Leg live() const;
    [[nodiscard]] double remaining_s() const { return progress_.remaining_s(live(), ticked_); }
    /// Infinite if the schedule has no more for this evening.
    [[nodiscard]] double until_cut_in_s() const;
    /// How long before its time a look is taken, so that it starts on time with its clips and its sound.
    [[nodiscard]] double lead_s(const LookPtr& look) const;

    void adopt(PlaylistProgress progress);
    /// Brings a paused playlist's look up to date on live. One that plays takes its entry again.
    void refresh_paused_look();
    /// Another take has live. The playlist waits that out, or with nothing to wait out it pauses.
    void interrupt(Initiator initiator, std::optional<PlaylistProgress::Current> current = {});
    /// Interrupts for a take that was just accepted, which also lights a wall that was dark between scheduled looks.
    void give_way_to_take(Initiator initiator, std::optional<PlaylistProgress::Current> current = {});
    void update();
    void read_clock();
    void keep_hours();
    void begin_evening();
    void move_blackout(bool is_on, std::chrono::nanoseconds length, std::chrono::nanoseconds delay = {});
    /// Leaves out the scheduled looks that are due by now.
    void pass_over_schedule();
    void load_ahead();
    void begin_what_is_due();
    void begin_entry(const EntryLoader::Search& found, double delay_s);
    void cut_in(const PlanEvent& event, const LookPtr& look);
    /// Makes a look the current one, and takes it. `start_s` is the time until it begins, or below 0 to join it late.
    void begin(const LookRequest& request, const LookPtr& look, PlaylistProgress::Current current, double start_s);

    Show& show_;
    Environment& environment_;
    PlaylistProgress progress_;
    /// Empty once anything else has started, paused or resumed the playlist.
    std::optional<BeforePromote> before_promote_;
    WallClock wall_clock_;
    EntryLoader entries_{environment_};
    Scheduler scheduler_{environment_};
    /// The version of the current look that was last taken.
    LookPtr taken_;
    /// A start that was asked for before this has been cancelled by a pause or a stop.
    Sequence halted_at_ = 0;
    /// The next look is taken as soon as it is ready.
    bool is_hurried_ = false;
    /// The next look is the current entry's again, since live does not have it.
    bool repeats_step_ = false;
    bool is_off_ = false;
    /// The hours have begun, and the evening's first look has not.
    bool awaits_opening_look_ = false;
    ScheduledBlackout blackout_;
    Instant ticked_{};
};

}  // namespace limn::show
