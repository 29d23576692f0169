#include "show/playlist_runner.hpp"

#include "show/show.hpp"

namespace limn::show {
namespace {

using State = PlaylistProgress::State;
using namespace std::chrono_literals;

using Current = PlaylistProgress::Current;

constexpr auto hours_fade = 3s;
/// Steps are taken a moment late at times, which must not cost a piece that ends exactly at closing time its turn.
constexpr double max_overrun_s = 0.5;
/// No entry begins this shortly before a scheduled look, since it would only flash up.
constexpr double min_entry_s = 1.5;

std::string piece_id_of(const Look& look) {
    return look.is_piece() ? look.id : "";
}

}  // namespace

void PlaylistRunner::restore(PlaylistProgress progress, Instant since) {
    adopt(std::move(progress));
    ticked_ = since;
    taken_ = progress_.current_look();
    // No frame may be lit outside the hours, and last night's look must not open tonight.
    blackout_ = {.is_on = is_off_ || awaits_opening_look_ || is_between_looks()};
    environment_.on_change(Change::picture);
}

void PlaylistRunner::start(std::optional<std::size_t> index, Initiator initiator, std::function<void(Result<>)> done) {
    const auto begin_with = [this, index, initiator,
                             sequence = show_.next_sequence()](ArmedPlaylist armed) -> Result<> {
        LIMN_TRY(armed.check_has_look());
        if (const std::size_t count = armed.playlist.entries.size(); index && *index >= count) {
            if (count == 0) return fail(Code::invalid_params, "params: index: the playlist has no entries");
            return fail(Code::invalid_params, "params: index: the playlist's entries run from 0 to {}", count - 1);
        }
        if (sequence < halted_at_) return fail(Code::overtaken, "a later request overtook this one");
        LIMN_TRY(show_.accept(sequence));
        PlaylistProgress progress{.state = State::playing,
                                  .armed = std::make_shared<ArmedPlaylist>(std::move(armed)),
                                  .seed = environment_.random_seed(),
                                  .overridden = initiator == Initiator::by_cue ? progress_.overridden : std::nullopt,
                                  .closed_at = progress_.closed_at};
        while (index && progress.armed->playlist.index_at(progress.step, progress.seed) != *index) ++progress.step;
        // An entry that is asked for comes before a scheduled look that is under way.
        if (index) progress.schedule_done_to = static_cast<UnixTime>(environment_.unix_s());
        adopt(std::move(progress));
        return {};
    };
    environment_.freeze_playlist([begin_with, done = std::move(done)](Result<ArmedPlaylist> armed) {
        done(std::move(armed).and_then(begin_with));
    });
}

void PlaylistRunner::reload() {
    environment_.freeze_playlist([this](Result<ArmedPlaylist> armed) {
        if (const Result<> usable = armed.and_then(&ArmedPlaylist::check_has_look); !usable) {
            environment_.log(Notice::warning, usable.error().message);
        } else if (progress_.armed) {
            PlaylistProgress progress = progress_;
            const bool is_scheduled = progress.current && progress.current->scheduled_at;
            if (armed->playlist.text != progress.armed->playlist.text && !is_scheduled) progress.current.reset();
            progress.armed = std::make_shared<ArmedPlaylist>(*std::move(armed));
            adopt(std::move(progress));
            refresh_paused_look();
        }
    });
}

void PlaylistRunner::correct_times(Playlist corrected) {
    const bool has_new_hours = corrected.calendar != progress_.armed->playlist.calendar;
    progress_.armed = std::make_shared<ArmedPlaylist>(std::move(corrected), progress_.armed->looks);
    if (has_new_hours) {
        progress_.closed_at.reset();
        read_clock();
        // The old numbers of periods mean nothing now. Only a dark wall begins a new evening.
        const std::optional<Period::Number> period = wall_clock_.period_number();
        progress_.evening = period && wall_clock_.is_open() && is_off_ ? std::optional(*period - 1) : period;
        if (progress_.overridden) progress_.overridden = wall_clock_.is_open() ? std::nullopt : period;
    }
    environment_.log(Notice::info, has_new_hours ? "the playlist has new hours" : "the playlist has a new schedule");
    update();
}

void PlaylistRunner::refresh_paused_look() {
    const LookPtr frozen = progress_.current_look();
    if (is_playing() || !frozen || is_same_look(frozen, taken_)) return;
    environment_.load(frozen, [this, frozen](const Result<LookPtr>& loaded) {
        if (!loaded) environment_.log(Notice::warning, loaded.error().message);
        if (loaded && show_.follow_files(taken_, *loaded)) taken_ = frozen;
    });
}

void PlaylistRunner::adopt(PlaylistProgress progress) {
    progress_ = std::move(progress);
    before_promote_.reset();
    entries_.reset();
    scheduler_.reset();
    awaits_opening_look_ = false;
    const bool has_lost_look = is_playing() && progress_.current && !progress_.is_current_look_on(live());
    repeats_step_ = has_lost_look && progress_.current->index;
    if (const auto scheduled_at = has_lost_look ? progress_.current->scheduled_at : std::nullopt) {
        // The schedule joins it again, if it is not over.
        progress_.schedule_done_to = *scheduled_at - 1;
        progress_.current.reset();
    }
    is_hurried_ = repeats_step_;
    ticked_ = environment_.now();
    if (progress_.armed) {
        environment_.log(Notice::info,
                         fmt::format("the playlist has {} entries, and is {}", progress_.armed->playlist.entries.size(),
                                     PlaylistProgress::state_names[std::to_underlying(progress_.state)]));
    }
    update();
}

Result<> PlaylistRunner::next(Initiator initiator) {
    LIMN_TRY(resume(initiator));
    std::ignore = show_.accept(show_.next_sequence());
    pass_over_schedule();
    is_hurried_ = true;
    repeats_step_ = false;
    update();
    return {};
}

Result<> PlaylistRunner::resume(Initiator initiator) {
    if (!progress_.armed) return fail(Code::no_playlist, "no playlist is running; playlist.start starts one");
    before_promote_.reset();
    if (initiator == Initiator::by_operator) progress_.overridden.reset();
    if (!is_playing()) {
        environment_.log(Notice::info, "the playlist goes on");
        std::ignore = show_.accept(show_.next_sequence());
        progress_.state = State::playing;
        // Whatever else live has been given meanwhile gives way now.
        is_hurried_ = !progress_.is_current_look_on(live());
    }
    update();
    return {};
}

void PlaylistRunner::pause(Initiator initiator) {
    halted_at_ = show_.next_sequence();
    interrupt(initiator);
}

void PlaylistRunner::stop(Initiator initiator) {
    const bool keeps_hours =
        initiator == Initiator::by_cue && progress_.armed && !progress_.armed->playlist.calendar.is_always_open();
    pause(initiator);
    if (!keeps_hours) adopt({});
}

void PlaylistRunner::note_play(Initiator initiator, const LookRequest& request, const Look& look) {
    give_way_to_take(initiator, request.length_with(look).transform([&](Length length) {
        return Current{.look = request.look, .length = length, .piece = piece_id_of(look)};
    }));
}

void PlaylistRunner::give_way_to_take(Initiator initiator, std::optional<Current> current) {
    const bool awaits_earlier_take = !blackout_.is_on && environment_.now() < blackout_.fade.start;
    const bool was_dark = is_between_looks() || awaits_earlier_take;
    interrupt(initiator, std::move(current));
    if (!was_dark || blackout_.is_on) return;
    // The light comes up with the look's own fade, so that the look before it is not seen first.
    const std::optional<Transition>& transition = show_.switcher().transition();
    blackout_.fade = transition ? transition->fade : Fade{};
    environment_.on_change(Change::picture);
}

void PlaylistRunner::interrupt(Initiator initiator, std::optional<Current> current) {
    if (!progress_.armed) return;
    keep_hours();
    before_promote_.reset();
    if (current && is_playing() && !is_off_) {
        current->precedes_step = !progress_.has_begun_step();
        progress_.current = std::move(current);
        progress_.done = 0;
        pass_over_schedule();
    } else if (std::exchange(progress_.state, State::paused) == State::playing) {
        environment_.log(Notice::info, "the playlist is paused");
    }
    if (is_off_ && initiator == Initiator::by_operator) progress_.overridden = wall_clock_.period_number();
    is_hurried_ = false;
    repeats_step_ = false;
    awaits_opening_look_ = false;
    update();
}

void PlaylistRunner::note_promote(bool replaces_promote) {
    if (!progress_.armed) return;
    keep_hours();
    const BeforePromote now{progress_.state, progress_.overridden};
    const BeforePromote before = replaces_promote ? before_promote_.value_or(now) : now;
    give_way_to_take(Initiator::by_operator);
    before_promote_ = before;
}

void PlaylistRunner::note_promote_cancelled() {
    const std::optional<BeforePromote> before = std::exchange(before_promote_, std::nullopt);
    if (!before) return;
    progress_.overridden = before->overridden;
    if (before->state == State::playing) std::ignore = resume(Initiator::by_cue);
    update();
}

void PlaylistRunner::note_edit() {
    if (!progress_.current) return;
    progress_.current = {.length = progress_.current->length, .precedes_step = progress_.current->precedes_step};
    if (std::exchange(repeats_step_, false)) is_hurried_ = false;
    update();
}

void PlaylistRunner::note_rollback(const LookPtr& failed, const std::string& cause) {
    const std::optional<Current>& current = progress_.current;
    if (!current || (!is_same_look(progress_.current_look(), failed) && current->piece != failed->id)) return;
    if (current->index) entries_.note_rollback(*current->index, cause);
    if (current->scheduled_at) scheduler_.note_rollback(current->look, cause);
    is_hurried_ = true;
    update();
}

void PlaylistRunner::update() {
    keep_hours();
    load_ahead();
    environment_.on_change(Change::playlist);
}

void PlaylistRunner::tick() {
    const Instant now = environment_.now();
    const double elapsed_s = in_seconds(now - std::exchange(ticked_, now));
    if (!progress_.armed) return;
    keep_hours();
    progress_.pass_time(live(), now, is_playing() && !is_off_ ? elapsed_s : 0);
    load_ahead();
    if (is_playing() && !is_off_) begin_what_is_due();
}

void PlaylistRunner::read_clock() {
    wall_clock_.read(environment_, progress_.armed ? progress_.armed->playlist.calendar : Calendar{},
                     progress_.closed_at);
}

void PlaylistRunner::keep_hours() {
    read_clock();
    const std::optional<Period::Number> period = wall_clock_.period_number();
    if (progress_.overridden != period) progress_.overridden.reset();
    if (!progress_.evening) progress_.evening = period;
    const bool is_new_evening = period && wall_clock_.is_open() && progress_.evening != period;
    if (is_new_evening) begin_evening();

    const bool was_off = std::exchange(is_off_, !wall_clock_.is_open() && !progress_.overridden);
    // A dark wall stays so until the evening's first look is on it.
    const bool is_dark = is_off_ || is_between_looks();
    if (is_dark || !awaits_opening_look_) move_blackout(is_dark, hours_fade);
    if (is_new_evening) environment_.log(Notice::info, "the playlist's hours have begun");
    if (is_new_evening || was_off != is_off_) environment_.on_change(Change::playlist);
}

void PlaylistRunner::begin_evening() {
    progress_.step = progress_.next_round();
    progress_.state = State::playing;
    progress_.current.reset();
    progress_.evening = wall_clock_.period_number();
    progress_.schedule_done_to.reset();
    repeats_step_ = false;
    awaits_opening_look_ = true;
}

void PlaylistRunner::move_blackout(bool is_on, std::chrono::nanoseconds length, std::chrono::nanoseconds delay) {
    if (blackout_.is_on == is_on) return;
    const Instant now = environment_.now();
    blackout_ = {.is_on = is_on, .from = blackout_.level(now), .fade = {now + delay, length}};
    environment_.on_change(Change::picture);
}

std::uint64_t PlaylistRunner::next_step() const {
    if (is_off_) return progress_.next_round();
    return progress_.step + (progress_.has_begun_step() && !repeats_step_ ? 1 : 0);
}

Leg PlaylistRunner::live() const {
    return show_.switcher().newest_leg(ticked_);
}

void PlaylistRunner::pass_over_schedule() {
    const auto now = static_cast<UnixTime>(wall_clock_.unix_s());
    progress_.schedule_done_to = std::max(progress_.schedule_done_to.value_or(now), now);
}

void PlaylistRunner::load_ahead() {
    if (!progress_.armed) return;
    const double now_s = wall_clock_.unix_s();
    const double left_s = is_hurried_ || is_off_ ? 0 : remaining_s();
    std::optional<UnixTime>& done_to = progress_.schedule_done_to;
    if (done_to && static_cast<double>(*done_to) > now_s + WallClock::max_step_back_s) done_to.reset();
    // The schedule cuts in neither while the playlist is paused nor during one of its own pieces.
    const double busy_s = std::min(left_s, progress_.scheduled_piece_left_s(live(), ticked_)) - Scheduler::max_late_s;
    if (busy_s > 0 || !is_playing()) pass_over_schedule();
    const double after = busy_s > 0 ? now_s + busy_s : -INFINITY;
    scheduler_.update(progress_.armed, wall_clock_, done_to ? std::max(after, static_cast<double>(*done_to)) : after);

    // The next entry has the time from the current look's end until the next cut-in or closing. If there is none, it
    // will play after that, so for now any entry fits.
    const double available_s = std::min(until_cut_in_s(), wall_clock_.until_closing_s()) - left_s;
    entries_.update(progress_, next_step(), available_s > 0 ? available_s + max_overrun_s : INFINITY);
}

double PlaylistRunner::until_cut_in_s() const {
    const std::optional<PlanEvent>& next = scheduler_.next();
    if (!next || (wall_clock_.period() && next->at >= wall_clock_.period()->ends)) return INFINITY;
    return static_cast<double>(next->at) - wall_clock_.unix_s();
}

double PlaylistRunner::lead_s(const LookPtr& look) const {
    constexpr double max_tick_s = 0.05;
    const double own_s = look ? in_seconds(show_.switcher().lead_of(*look)) : 0;
    // A fade that is under way has to end first.
    const double wait_s = show_.switcher().transition() ? in_seconds(Switcher::hurried_fade) + max_tick_s : 0;
    return wait_s + std::max(own_s, in_seconds(Switcher::clip_lead)) + max_tick_s;
}

void PlaylistRunner::begin_what_is_due() {
    const LookPtr scheduled = scheduler_.loaded_look();
    if (const auto event = scheduler_.next(); event && scheduled && until_cut_in_s() <= lead_s(scheduled)) {
        cut_in(*event, scheduled);
        return;
    }
    const auto found = entries_.found();
    const bool is_hurried = is_hurried_ || !progress_.current;
    const double left_s = is_hurried ? 0 : remaining_s();
    if (!found || until_cut_in_s() - left_s < min_entry_s || wall_clock_.until_closing_s() - left_s < max_overrun_s)
        return;
    const bool is_held =
        show_.switcher().transition() || (progress_.is_current_piece_on(live()) && live().clock.is_paused());
    if (!is_hurried && (is_held || left_s > lead_s(found->look))) return;
    if (found->look) {
        begin_entry(*found, left_s);
    } else if (progress_.armed->playlist.entries.empty()) {
        is_hurried_ = false;
        if (std::exchange(progress_.current, std::nullopt)) update();
    } else if (!std::isfinite(found->too_long_s)) {
        constexpr Length until_next_try{Length::Unit::seconds, 60};
        progress_.current = {.look = progress_.current ? progress_.current->look : "", .length = until_next_try};
        progress_.done = 0;
        is_hurried_ = repeats_step_ = awaits_opening_look_ = false;
        entries_.drop_search();
        update();
    }
}

void PlaylistRunner::begin_entry(const EntryLoader::Search& found, double delay_s) {
    const LookRequest& request = *progress_.armed->playlist.entries[found.index];
    const Length length = request.length_with(*found.look).value_or(Length{});
    if (!repeats_step_ || found.step != progress_.step) progress_.done = 0;
    progress_.step = found.step;
    entries_.drop_search();
    const double played_s = found.look->is_piece() ? progress_.done * length.amount : 0;
    begin(request, found.look, {.length = length, .index = found.index}, played_s > 0 ? -played_s : delay_s);
}

void PlaylistRunner::cut_in(const PlanEvent& event, const LookPtr& look) {
    const double in_s = until_cut_in_s();
    const double start_s = in_s < -Scheduler::max_late_s ? in_s : std::max(in_s, 0.0);
    progress_.step = next_step();
    progress_.schedule_done_to = event.at;
    progress_.done = std::max(-start_s, 0.0) / event.length_s;
    begin(progress_.armed->playlist.schedule[event.line]->request, look,
          {.length = {.amount = event.length_s}, .scheduled_at = event.at, .precedes_step = true}, start_s);
}

void PlaylistRunner::begin(const LookRequest& request, const LookPtr& look, Current current, double start_s) {
    // A step is no new request, but goes on with the last one. So it never overtakes one that is still loading.
    Take take = request.take_of(look, show_.switcher().last_accepted(), show_.settings().crossfade_s);
    const std::chrono::nanoseconds wait = from_seconds(std::max(start_s, 0.0));
    take.earliest = ticked_ + wait;
    take.rewinds |= std::exchange(awaits_opening_look_, false);
    if (look->is_piece() && start_s < 0) {
        take.clock = ShowClock(ticked_ + from_seconds(start_s), look->beginning(), 1);
    } else if (!look->is_piece() && current.length.unit == Length::Unit::seconds) {
        current.length.amount += in_seconds(wait);
    }
    current.look = request.look;
    current.piece = piece_id_of(*look);
    progress_.current = std::move(current);
    is_hurried_ = repeats_step_ = false;
    taken_ = without_gpu_memory(look);

    // From the dark, the last look is cut away unseen, and the blackout fades in its place.
    const bool is_from_dark = blackout_.is_on && blackout_.level(ticked_) == 0;
    const auto fade = is_from_dark ? std::exchange(take.fade, {}) : take.fade;
    const auto delay = std::max(wait, show_.switcher().lead_of(*look));
    std::ignore = show_.take(std::move(take));
    move_blackout(false, fade, delay);
    update();
}

bool PlaylistRunner::is_between_looks() const {
    return is_playing() && !is_off_ && !progress_.current && progress_.armed->playlist.entries.empty();
}

std::optional<bool> PlaylistRunner::is_lit_near(std::int64_t ahead_s, std::int64_t behind_s) const {
    const auto now = static_cast<UnixTime>(wall_clock_.unix_s());
    return wall_clock_.period().transform([&](const Period& period) {
        return !is_off_ || period.ends - now <= ahead_s || now - period.begins < behind_s;
    });
}

Result<> PlaylistRunner::check_time_for(const std::string& piece, double ends_in_s) const {
    const double needed_s = ends_in_s - max_overrun_s;
    if (needed_s > wall_clock_.until_closing_s())
        return fail(Code::invalid, "the piece {} would run past closing time", quote(piece));
    // The piece takes the wall from whatever is due by now, so only a later look would cut in.
    const auto now = static_cast<UnixTime>(wall_clock_.unix_s());
    const double due = scheduler_.first_due_after(std::max(progress_.schedule_done_to.value_or(now), now));
    if (is_playing() && needed_s > due - wall_clock_.unix_s())
        return fail(Code::invalid, "the piece {} would be cut short by a scheduled look", quote(piece));
    return {};
}

std::optional<ArmedPlaylist> PlaylistRunner::playable() const {
    return progress_.armed ? std::optional(scheduler_.playable()) : std::nullopt;
}

PlaylistStatus PlaylistRunner::status() const {
    PlaylistStatus status{.state = progress_.state, .is_off = is_off_};
    if (!progress_.armed) return status;
    const Playlist& playlist = progress_.armed->playlist;
    status.entries = playlist.entries.size();
    status.skipped = entries_.skipped(playlist);
    status.skipped_schedule = scheduler_.skipped();
    if (const auto found = entries_.found(); found && found->look) status.next = playlist.entries[found->index]->look;
    // A playlist that was paused last night plays again at the opening.
    if (const std::optional<PlanEvent>& next = scheduler_.next(); next && (is_playing() || is_off_)) {
        status.scheduled = {next->look, wall_clock_.zone()->clock_text(next->at),
                            std::max(static_cast<double>(next->at) - wall_clock_.unix_s(), 0.0)};
    }
    if (!progress_.current || is_off_) return status;
    status.index = progress_.current->index;
    if (!progress_.current->look.empty()) status.look = progress_.current->look;
    if (std::isfinite(remaining_s())) status.remaining_s = remaining_s();
    status.progress = progress_.done;
    return status;
}

std::array<LookPtr, 2> PlaylistRunner::loaded_looks() const {
    return {entries_.loaded_look(), scheduler_.loaded_look()};
}

void PlaylistRunner::refresh(const LookPtr& look) {
    entries_.refresh(look);
    scheduler_.refresh(look);
}

}  // namespace limn::show
