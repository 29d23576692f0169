#include "show/show.hpp"

#include "base/limits.hpp"

namespace limn::show {
namespace {

Result<> check_knob_name(const std::string& name) {
    if (name.size() <= limits::knob_name_bytes) return {};
    return fail(Code::too_large, "the name {} is over the limit of {} bytes", quote(name), limits::knob_name_bytes);
}

std::size_t count_of(const Knobs& knobs) {
    std::size_t count = knobs.sliders.size();
    for (const auto& [binding, values] : knobs.overrides) count += values.size();
    return count;
}

SavedClock saved_clock(const Leg& leg, Instant now) {
    SavedClock saved{leg.clock.at(now), leg.look ? leg.look->bpm : 0, leg.clock.is_paused()};
    // A piece that is waiting to begin must not begin early after a crash.
    if (leg.has_piece()) saved.time.seconds = leg.clock.seconds_at(now);
    return saved;
}

/// The clock with which an edit of the piece that `leg` is playing goes on. After its end an edit starts it again.
std::optional<ShowClock> clock_to_go_on_with(const Leg& leg, const Look& edited, Instant now) {
    const bool goes_on = leg.has_piece() && leg.clock.seconds_at(now) < edited.length_s.value_or(0);
    return goes_on && edited.is_piece() ? std::optional(leg.clock) : std::nullopt;
}

/// A clock that stands at this place in a look until the look is taken.
ShowClock clock_at_place(const Look& look, double seconds) {
    return {Instant(), Transport::steady(seconds, look.bpm, look.first_beat_s), 0};
}

/// The clock that live starts with. A piece must not be seen or heard out of turn, so it is then put at its end.
std::optional<ShowClock> clock_at_start(const StartPlan& plan, const PlaylistProgress& progress, Instant since) {
    const Snapshot& state = plan.state;
    const Look& look = *plan.live;
    const auto saved = state.live_clock.for_look(look, since, state.points.front().knobs.masters.speed);
    if (!look.length_s) return saved;
    if (plan.has_fallen_back) return clock_at_place(look, *look.length_s);
    if (state.taken_at && saved) return saved;
    const bool asks_playlist = state.is_saved_look || progress.state == PlaylistProgress::State::playing;
    return asks_playlist ? clock_at_place(look, progress.place_in(look)) : saved;
}

}  // namespace

Show::Show(Environment& environment, bool has_two_legs, const Knobs& knobs, const Settings& settings)
    : environment_(environment), switcher_(has_two_legs, knobs), settings_(settings) {}

void Show::start(const StartPlan& plan) {
    const Snapshot& state = plan.state;
    const Instant since = state.taken_at.value_or(now());
    const Knobs& knobs = plan.live ? state.points.front().knobs : plan.knobs;
    for (const Side side : {Side::live, Side::design})
        switcher_.change_knobs(now(), side, [&](Knobs& each) { each = knobs; });
    controls_ = state.controls;
    // No frame may show the look before the hours have been checked.
    const bool was_blacked_out = std::exchange(settings_.is_blacked_out, true);
    PlaylistProgress progress = state.playlist;
    if (!state.taken_at) progress.catch_up(environment_.unix_s());
    if (plan.live) {
        std::ignore = take({.sequence = next_sequence(),
                            .cause = Take::Cause::start,
                            .look = plan.live,
                            .knobs = knobs,
                            .clock = clock_at_start(plan, progress, since)});
        if (state.is_saved_look) live_cause_ = Take::Cause::saved_look;
    }
    points_.restore({state.points.begin() + (plan.live ? 1 : 0), state.points.end()}, false);
    if (plan.live && state.standing == Standing::proven) points_.note_proven(plan.live);
    playlist_.restore(std::move(progress), since);
    settings_.is_blacked_out = was_blacked_out;
    // A look that is still on probation needs the one before it loaded, to go back to.
    if (plan.live && !points_.is_live_proven() && !points_.earlier().empty()) {
        environment_.load(points_.earlier().front().look, [this](const Result<LookPtr>& loaded) {
            if (!loaded) return;
            const Look& look = **loaded;
            points_.offer_previous({.look = *loaded, .clock = clock_at_place(look, look.length_s.value_or(0))});
        });
    }
    environment_.on_change(Change::masters);
}

void Show::start_design(const StartPlan& plan, const LookPtr& look) {
    const Snapshot& state = plan.state;
    const double speed = leg(Side::design).knobs->masters.speed;
    switcher_.set_design(now(), look, state.design_clock.for_look(*look, state.taken_at.value_or(now()), speed));
    if (!state.taken_at && is_same_look(look, leg(Side::live).look)) switcher_.sync_design(now());
    environment_.on_change(Change::picture);
}

Standing Show::standing() const {
    if (!switcher_.transition() && points_.is_live_proven()) return Standing::proven;
    if (!is_live_shown_ || switcher_.phase(now()) == Switcher::Phase::pending) return Standing::unseen;
    return switcher_.transition() ? Standing::fading : Standing::on_probation;
}

bool Show::is_newest_a_saved_look() const {
    return switcher_.newest_cause().value_or(live_cause_) == Take::Cause::saved_look;
}

Snapshot Show::snapshot(bool is_stopping) const {
    const Leg newest = switcher_.newest_leg(now());
    Snapshot snapshot{.standing = standing(),
                      .is_saved_look = is_newest_a_saved_look(),
                      .taken_at = now(),
                      .live_clock = saved_clock(newest, now()),
                      .design_clock = saved_clock(leg(Side::design), now()),
                      .playlist = playlist_.progress(),
                      .cues = cues_.armed()};
    if (is_stopping && snapshot.standing != Standing::proven) snapshot.standing = Standing::unseen;
    if (newest.look) snapshot.points.push_back(RestartPoint::of(newest));
    if (!newest.look) snapshot.standing = Standing::proven;
    if (switcher_.transition() && points_.is_live_proven() && leg(Side::live).look)
        snapshot.points.push_back(RestartPoint::of(leg(Side::live)));
    snapshot.points.append_range(points_.earlier());
    for (const auto& [control, state] : controls_.all()) {
        if (!is_audio(control)) snapshot.controls.restore(control, state);
    }
    for (const auto& [universe, levels] : controls_.universes()) snapshot.controls.restore(universe, levels);
    return snapshot;
}

std::vector<LookPtr> Show::loaded_looks() const {
    std::vector<LookPtr> looks = cues_.loaded_looks();
    looks.insert(looks.begin(), {leg(Side::live).look, switcher_.newest_leg(now()).look});
    looks.append_range(playlist_.loaded_looks());
    std::erase(looks, nullptr);
    return looks;
}

void Show::refresh(const LookPtr& look) {
    switcher_.refresh(look);
    playlist_.refresh(look);
    cues_.refresh(look);
    environment_.on_change(Change::picture);
}

void Show::tick() {
    advance();
    playlist_.tick();
}

void Show::advance() {
    while (const auto arrival = switcher_.advance(now())) {
        live_cause_ = arrival->cause;
        if (live_cause_ == Take::Cause::promote) cues_.note_promote_arrived();
        // After two quick takes, the look to compare with is still the proven one before both.
        if (points_.note_arrival(arrival->replaced)) guard_.compare_with_recent_frames();
        guard_.begin(now());
        environment_.on_change(Change::arrival);
    }
    const Switcher::Phase phase = switcher_.phase(now());
    if (std::exchange(phase_, phase) == Switcher::Phase::pending && phase == Switcher::Phase::ramping)
        environment_.on_change(Change::take);
}

Result<> Show::take(Take take) {
    advance();
    const LookPtr promoted = take.cause == Take::Cause::promote ? take.look : nullptr;
    LIMN_TRY(switcher_.take(now(), std::move(take)));
    if (promoted) cues_.note_promote(promoted);
    environment_.on_change(Change::take);
    advance();
    return {};
}

void Show::note_frame(const Frame& frame, double red_ms) {
    const bool is_on_probation = leg(Side::live).look && !points_.is_live_proven();
    if (std::exchange(is_live_shown_, frame.shows_live) != frame.shows_live && standing() != Standing::proven)
        environment_.on_change(Change::saved_state);
    // A frame that nobody saw proves nothing.
    if (!frame.shows_live && is_on_probation) guard_.begin(frame.at);
    // A fade draws two looks, and says nothing of either.
    if (!frame.shows_live || switcher_.phase(std::max(frame.at, now())) == Switcher::Phase::ramping) return;

    const double gpu_ms = frame.gpu_ms.value_or(guard_.usual_ms());
    // With one leg, the author's files decide what plays.
    const auto verdict = guard_.observe(frame.at, gpu_ms, switcher_.has_two_legs() ? red_ms : INFINITY);
    if (verdict == RollbackGuard::Verdict::none || !is_on_probation) return;
    if (const auto previous = verdict == RollbackGuard::Verdict::failed ? points_.roll_back() : std::nullopt) {
        roll_back(*previous, fmt::format("took {:.3g} ms a frame, over the red threshold of {:.3g} ms for a second",
                                         gpu_ms, red_ms));
    } else {
        points_.note_proven(leg(Side::live).look);
        cues_.note_proven();
        environment_.on_change(Change::saved_state);
    }
}

void Show::roll_back(const Leg& previous, const std::string& cause) {
    const LookPtr failed = leg(Side::live).look;
    std::ignore = take({.cause = Take::Cause::rollback,
                        .look = previous.look,
                        .knobs = *previous.knobs,
                        .masters = MasterSet().set(),
                        .clock = previous.clock,
                        .clock_leg = previous.id});
    cues_.note_rollback();
    environment_.on_change(Change::arrival);
    environment_.on_rollback(failed, cause);
    playlist_.note_rollback(failed, "it " + cause);
}

void Show::edit(const Edit& edit) {
    switcher_.set_design(now(), edit.look);
    // A show that could not start has no look to protect.
    const Leg newest = switcher_.newest_leg(now());
    if (switcher_.has_two_legs() && (newest.look || !edit.is_from_files)) {
        environment_.on_change(Change::picture);
        return;
    }
    // The author is working on the saved look that live has, and that is reloaded from its own files.
    if (edit.has_same_scene_text && is_newest_a_saved_look()) return;
    // Only a new scene with one leg asks for live. Any other edit must not overtake a look that is still loading.
    const bool is_request = !switcher_.has_two_legs() && !edit.has_same_scene_text;
    const auto clock = is_newest_a_saved_look() ? std::nullopt : clock_to_go_on_with(newest, *edit.look, now());
    const Result<> taken = take({.sequence = is_request ? edit.sequence : switcher_.last_accepted(),
                                 .cause = Take::Cause::edit,
                                 .look = edit.look,
                                 .knobs = *newest.knobs,
                                 .clock = clock,
                                 .clock_leg = newest.id});
    if (!taken) {
        environment_.log(Notice::info, "a cue came while the saved scene was loading, so live follows the cue");
    } else if (!switcher_.has_two_legs()) {
        playlist_.note_edit();
    }
}

bool Show::follow_files(const LookPtr& before, const LookPtr& loaded) {
    const Leg newest = switcher_.newest_leg(now());
    if (switcher_.has_two_legs() || !is_newest_a_saved_look() || !is_same_look(newest.look, before)) return false;
    Knobs knobs = *newest.knobs;
    if (before->overrides != loaded->overrides) knobs.overrides = loaded->overrides;
    return take({.sequence = switcher_.last_accepted(),
                 .look = loaded,
                 .knobs = std::move(knobs),
                 .clock = clock_to_go_on_with(newest, *loaded, now()),
                 .clock_leg = newest.id})
        .has_value();
}

Result<> Show::promote(std::chrono::nanoseconds fade, Quantize quantize) {
    if (!leg(Side::design).look) return fail(Code::no_scene, "design has no scene to promote; load one first");
    advance();
    const bool replaces_promote = switcher_.newest_cause() == Take::Cause::promote;
    LIMN_TRY(take(switcher_.promotion(fade, quantize)));
    playlist_.note_promote(replaces_promote);
    return {};
}

Result<> Show::pull() {
    advance();
    const bool cancels_promote = switcher_.newest_cause() == Take::Cause::promote;
    LIMN_TRY(switcher_.pull(now()));
    if (cancels_promote) playlist_.note_promote_cancelled();
    environment_.on_change(Change::take);
    environment_.on_change(Change::masters);
    return {};
}

void Show::play(const LookRequest& request, std::function<void(Result<>)> done) {
    const auto finish = [this, request, sequence = next_sequence(),
                         done = std::move(done)](const Result<LookPtr>& look) {
        done(look.and_then(
            [&](const LookPtr& loaded) { return play(request, loaded, sequence, Initiator::by_operator); }));
    };
    environment_.freeze_looks({request.look}, nullptr, [this, finish](const FrozenLooks& looks) {
        if (const Result<LookPtr>& frozen = looks.begin()->second) {
            environment_.load(*frozen, finish);
        } else {
            finish(frozen);
        }
    });
}

Result<> Show::play(const LookRequest& request, const LookPtr& loaded, Sequence sequence, Initiator initiator) {
    Take wanted = request.take_of(loaded, sequence, settings_.crossfade_s);
    // A cue's piece that would be cut short is not begun. An operator may know better.
    if (initiator == Initiator::by_cue && loaded->is_piece()) {
        const double wait_s = in_seconds(switcher_.start_of(now(), wanted) - now());
        LIMN_TRY(playlist_.check_time_for(request.look, wait_s + request.uncut_s(*loaded)));
    }
    LIMN_TRY(take(std::move(wanted)));
    playlist_.note_play(initiator, request, *loaded);
    return {};
}

double Show::master(Side side, std::string_view name) const {
    if (const auto* spec = std::ranges::find(master_specs, name, &MasterSpec::name); spec != master_specs.end())
        return leg(side).knobs->masters.*spec->value;
    if (name == "blackout") return settings_.is_blacked_out ? 1 : 0;
    return name == "dimmer" ? settings_.dimmer : settings_.crossfade_s;
}

double Show::set_master(Side side, std::string_view name, double value) {
    if (const auto* master = std::ranges::find(master_specs, name, &MasterSpec::name); master != master_specs.end()) {
        value = std::clamp(value, 0.0, master->max);
        advance();
        switcher_.set_master(now(), side, master - master_specs.begin(), value);
        if (&leg(side) == &leg(Side::live)) points_.set_master(master->value, value);
    } else if (name == "blackout") {
        settings_.is_blacked_out = value >= 0.5;
        value = settings_.is_blacked_out ? 1 : 0;
    } else if (name == "dimmer") {
        value = settings_.dimmer = std::clamp(value, 0.0, 1.0);
    } else {
        value = settings_.crossfade_s = std::clamp(value, 0.0, Settings::max_crossfade_s);
    }
    environment_.on_change(Change::masters);
    return value;
}

Result<> Show::change_knobs(Side side, const std::function<void(Knobs&)>& change) {
    if (const std::size_t count = count_of(*leg(side).knobs); count >= limits::knobs) {
        Knobs changed = *leg(side).knobs;
        change(changed);
        if (count_of(changed) > count)
            return fail(Code::too_large, "a leg has a limit of {} sliders and overrides", limits::knobs);
    }
    switcher_.change_knobs(now(), side, change);
    environment_.on_change(Change::knobs);
    return {};
}

Result<> Show::set_slider(Side side, const std::string& name, double value) {
    LIMN_TRY(check_knob_name(name));
    return change_knobs(side, [&](Knobs& knobs) { knobs.sliders[name] = value; });
}

Result<> Show::set_override(Side side, const std::string& binding, const std::string& input,
                            std::optional<double> value) {
    LIMN_TRY(check_knob_name(binding));
    LIMN_TRY(check_knob_name(input));
    return change_knobs(side, [&](Knobs& knobs) {
        NamedValues& values = knobs.overrides[binding];
        values.erase(input);
        if (value) values[input] = *value;
        if (values.empty()) knobs.overrides.erase(binding);
    });
}

void Show::reset_design_knobs(const Overrides& overrides) {
    std::ignore =
        change_knobs(Side::design, [&](Knobs& knobs) { knobs = {.masters = knobs.masters, .overrides = overrides}; });
}

void Show::change_beats(std::span<const Side> sides, const std::function<void(ShowClock&, Instant)>& change) {
    const Instant at = now();
    for (const Side side : sides) switcher_.change_beat(at, side, [&](ShowClock& clock) { change(clock, at); });
    environment_.on_change(Change::picture);
}

void Show::set_tempo(std::span<const Side> sides, double bpm) {
    change_beats(sides, [&](ShowClock& clock, Instant at) { clock.set_tempo(at, std::clamp(bpm, 20.0, 400.0)); });
}

void Show::resync(std::span<const Side> sides, std::chrono::nanoseconds ago) {
    change_beats(sides, [&](ShowClock& clock, Instant at) { clock.resync(at - ago); });
}

void Show::sync_design() {
    switcher_.sync_design(now());
    environment_.on_change(Change::picture);
}

void Show::set_paused(std::span<const Side> sides, bool is_paused) {
    const Instant at = now();
    for (const Side side : sides) switcher_.set_paused(at, side, is_paused);
    environment_.on_change(Change::picture);
}

void Show::seek(std::span<const Side> sides, double seconds) {
    advance();
    const Instant at = now();
    for (const Side side : sides) switcher_.seek(at, side, seconds);
    environment_.on_change(Change::picture);
}

void Show::trim_clock(std::uint64_t leg_id, double trim) {
    switcher_.trim_clock(now(), leg_id, trim);
    environment_.on_change(Change::clock_trim);
}

void Show::receive(const ControlEvent& event) {
    const auto known = controls_.all().find(event.control);
    const bool is_known = known != controls_.all().end();
    const bool has_new_value = !is_known || known->second.values != event.values;
    const double before = is_known && !known->second.values.empty() ? known->second.values.front().value_or(0) : 0;
    cues_.dispatch(event, controls_.receive(event, now()), before);
    if (has_new_value && !is_audio(event.control)) environment_.on_change(Change::control_value);
}

void Show::receive(const DmxChange& change) {
    const auto known = controls_.universes().find(change.universe);
    const DmxLevels before = known == controls_.universes().end() ? DmxLevels{} : known->second;
    controls_.receive(change);
    cues_.dispatch(change, before);
    environment_.on_change(Change::control_value);
}

}  // namespace limn::show
