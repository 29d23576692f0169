#include "show/playlist_runner.hpp"

#include "show/show.hpp"

namespace limn::show {
namespace {

using State = PlaylistProgress::State;
using namespace std::chrono_literals;

constexpr auto hours_fade = 3s;

double bars_a_second(const Leg& leg, Instant now) {
    return leg.knobs->masters.speed * leg.clock.at(now).bpm / 60 / beats_per_bar;
}

}  // namespace

void PlaylistRunner::restore(PlaylistProgress progress, Instant since) {
    adopt(std::move(progress));
    ticked_ = since;
    taken_ = progress_.current_look();
    // No frame may be lit outside the hours, and last night's look must not open tonight.
    blackout_ = {.is_on = is_off_ || awaits_opening_look_};
    environment_.on_change(Change::picture);
}

void PlaylistRunner::start(std::optional<std::size_t> index, Initiator initiator, std::function<void(Result<>)> done) {
    const auto begin_with = [this, index, initiator,
                             sequence = show_.next_sequence()](ArmedPlaylist armed) -> Result<> {
        LIMN_TRY(armed.check_has_look());
        if (const std::size_t count = armed.playlist.entries.size(); index && *index >= count)
            return fail(Code::invalid_params, "params: index: the playlist's entries run from 0 to {}", count - 1);
        if (sequence < halted_at_) return fail(Code::overtaken, "a later request overtook this one");
        LIMN_TRY(show_.accept(sequence));
        PlaylistProgress progress{.state = State::playing,
                                  .armed = std::make_shared<ArmedPlaylist>(std::move(armed)),
                                  .seed = environment_.random_seed(),
                                  .overridden = initiator == Initiator::by_cue ? progress_.overridden : std::nullopt,
                                  .closed_at = progress_.closed_at};
        while (index && progress.armed->playlist.index_at(progress.step, progress.seed) != *index) ++progress.step;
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
            if (armed->playlist.text != progress.armed->playlist.text) progress.current.reset();
            progress.armed = std::make_shared<ArmedPlaylist>(*std::move(armed));
            adopt(std::move(progress));
            refresh_paused_look();
        }
    });
}

void PlaylistRunner::correct_hours(Playlist corrected) {
    progress_.armed = std::make_shared<ArmedPlaylist>(std::move(corrected), progress_.armed->looks);
    progress_.closed_at.reset();
    last_local_time_.reset();
    // Periods are numbered by the hours, so the old numbers mean nothing now. Only a dark wall begins a new evening.
    const std::optional<Hours::Period> period = period_now();
    const bool is_open = !period || Hours::is_open(*period);
    progress_.evening = period && is_open && is_off_ ? std::optional(*period - 1) : period;
    if (progress_.overridden) progress_.overridden = is_open ? std::nullopt : period;
    environment_.log(Notice::info, "the playlist has new hours");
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
    upcoming_.reset();
    skipped_.clear();
    rolled_back_.clear();
    awaits_opening_look_ = false;
    repeats_step_ = is_playing() && progress_.current && progress_.current->index && !is_current_entry_live();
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
        is_hurried_ = !is_current_entry_live();
    }
    update();
    return {};
}

void PlaylistRunner::pause(Initiator initiator) {
    halted_at_ = show_.next_sequence();
    interrupt(initiator, "", std::nullopt);
}

void PlaylistRunner::stop(Initiator initiator) {
    const bool keeps_hours = initiator == Initiator::by_cue && progress_.armed && progress_.armed->playlist.hours;
    pause(initiator);
    if (!keeps_hours) adopt({});
}

void PlaylistRunner::interrupt(Initiator initiator, const std::string& look, std::optional<Length> length) {
    if (!progress_.armed) return;
    keep_hours();
    before_promote_.reset();
    if (length && is_playing()) {
        progress_.current = {.look = look, .length = *length};
        progress_.done = 0;
    } else if (std::exchange(progress_.state, State::paused) == State::playing) {
        environment_.log(Notice::info, "the playlist is paused");
    }
    if (is_off_ && initiator == Initiator::by_operator) progress_.overridden = period_now();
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
    interrupt(Initiator::by_operator, "", std::nullopt);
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
    progress_.current = {.length = progress_.current->length};
    if (std::exchange(repeats_step_, false)) is_hurried_ = false;
    update();
}

void PlaylistRunner::note_rollback(const LookPtr& failed, const std::string& cause) {
    const auto index = progress_.current ? progress_.current->index : std::nullopt;
    if (!index || !is_same_look(progress_.current_look(), failed)) return;
    rolled_back_[*index] = cause;
    skip(*index, cause);
    is_hurried_ = true;
    upcoming_.reset();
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
    load_ahead();
    if (is_playing() && !is_off_) pass_time(elapsed_s);
}

std::optional<Hours::Period> PlaylistRunner::period_now() {
    if (!progress_.armed) return std::nullopt;
    const std::optional<Hours>& hours = progress_.armed->playlist.hours;
    if (!hours) return std::nullopt;
    const LocalTime now = environment_.local_time();
    const Hours::Period period = hours->period_at(now);
    constexpr LocalTime max_tick_s = 60;
    const LocalTime before = std::exchange(last_local_time_, now).value_or(now);
    if (!Hours::is_open(period) && hours->period_at(before) == period - 1 && now - before <= max_tick_s)
        progress_.closed_at = now;

    // A clock that is put back by up to an hour does not open again an evening that was seen to close. Any other step
    // is believed, since it corrects a clock that was wrong.
    constexpr LocalTime max_step_back_s = 3600;
    const std::optional<LocalTime>& closed = progress_.closed_at;
    return closed && now < *closed && *closed - now <= max_step_back_s ? hours->period_at(*closed) : period;
}

void PlaylistRunner::keep_hours() {
    const std::optional<Hours::Period> period = period_now();
    const bool is_open = !period || Hours::is_open(*period);
    if (progress_.overridden != period) progress_.overridden.reset();
    if (!progress_.evening) progress_.evening = period;
    const bool is_new_evening = period && is_open && progress_.evening != period;
    if (is_new_evening) begin_evening(*period);

    const bool was_off = std::exchange(is_off_, !is_open && !progress_.overridden);
    // A dark wall stays so until the evening's first look is on it.
    if (is_off_ || !awaits_opening_look_) move_blackout(is_off_, hours_fade);
    if (is_new_evening) environment_.log(Notice::info, "the playlist's hours have begun");
    if (is_new_evening || was_off != is_off_) environment_.on_change(Change::playlist);
}

void PlaylistRunner::begin_evening(Hours::Period period) {
    progress_.step = next_round();
    progress_.state = State::playing;
    progress_.current.reset();
    progress_.evening = period;
    repeats_step_ = false;
    awaits_opening_look_ = true;
}

void PlaylistRunner::move_blackout(bool is_on, std::chrono::nanoseconds length, std::chrono::nanoseconds delay) {
    if (blackout_.is_on == is_on) return;
    const Instant now = environment_.now();
    blackout_ = {.is_on = is_on, .from = blackout_.level(now), .fade = {now + delay, length}};
    environment_.on_change(Change::picture);
}

std::size_t PlaylistRunner::index_at(std::uint64_t step) const {
    return progress_.armed->playlist.index_at(step, progress_.seed);
}

std::uint64_t PlaylistRunner::next_round() const {
    const std::size_t count = progress_.armed->playlist.entries.size();
    return (progress_.step + (progress_.current ? 1 : 0) + count - 1) / count * count;
}

std::uint64_t PlaylistRunner::next_step() const {
    if (is_off_) return next_round();
    return progress_.step + (progress_.current && !repeats_step_ ? 1 : 0);
}

bool PlaylistRunner::is_current_entry_live() const {
    return is_same_look(progress_.current_look(), show_.switcher().newest_leg(environment_.now()).look);
}

void PlaylistRunner::load_ahead() {
    if (!progress_.armed || (upcoming_ && upcoming_->from == next_step())) return;
    upcoming_ = std::make_shared<Upcoming>(Upcoming{.from = next_step(), .step = next_step()});
    search(upcoming_);
}

void PlaylistRunner::search(const std::shared_ptr<Upcoming>& upcoming) {
    // Shuffled, it takes up to two rounds to meet every entry.
    for (; upcoming->step < upcoming->from + (2 * progress_.armed->playlist.entries.size()); ++upcoming->step) {
        const std::size_t index = index_at(upcoming->step);
        if (rolled_back_.contains(index)) continue;
        const Result<LookPtr> look = progress_.armed->look_at(index);
        if (!look) {
            skip(index, look.error().message);
            continue;
        }
        environment_.load(*look, [this, index, weak = std::weak_ptr(upcoming)](const Result<LookPtr>& loaded) {
            const auto wanted = weak.lock();
            if (!wanted) return;
            if (loaded) {
                skipped_.erase(index);
                wanted->look = *loaded;
                wanted->is_ready = true;
            } else {
                skip(index, loaded.error().message);
                ++wanted->step;
                search(wanted);
            }
            environment_.on_change(Change::playlist);
        });
        return;
    }
    upcoming->is_ready = true;
}

void PlaylistRunner::skip(std::size_t index, const std::string& cause) {
    if (std::exchange(skipped_[index], cause) != cause)
        environment_.log(Notice::warning, fmt::format("the playlist skips entries[{}]: {}", index, cause));
}

void PlaylistRunner::pass_time(double seconds) {
    const Switcher& switcher = show_.switcher();
    if (progress_.current) {
        const Length& length = progress_.current->length;
        const double rate =
            length.unit == Length::Unit::bars ? bars_a_second(switcher.newest_leg(ticked_), ticked_) : 1;
        progress_.done = std::min(progress_.done + (seconds * rate / length.amount), 1.0);
    }
    // A step is taken a little early, with a delay, so that it starts on time with its clips decoded.
    const bool is_hurried = is_hurried_ || !progress_.current;
    const double left_s = is_hurried ? 0 : remaining_s();
    const bool is_due = left_s <= in_seconds(Switcher::clip_lead) + 0.05 && (is_hurried || !switcher.transition());
    if (is_due && upcoming_->is_ready) begin(*std::exchange(upcoming_, nullptr), left_s);
}

void PlaylistRunner::begin(const Upcoming& upcoming, double delay_s) {
    const bool is_evening = std::exchange(awaits_opening_look_, false);
    if (!std::exchange(repeats_step_, false) || upcoming.step != progress_.step) progress_.done = 0;
    is_hurried_ = false;
    if (upcoming.look) {
        const std::size_t index = index_at(upcoming.step);
        const LookRequest& request = *progress_.armed->playlist.entries[index];
        Length length = request.length.value_or(Length{});
        if (length.unit == Length::Unit::seconds) length.amount += delay_s;
        progress_.step = upcoming.step;
        progress_.current = {.look = request.look, .length = length, .index = index};

        // A step is no new request, but goes on with the last one. So it never overtakes one that is still loading.
        Take take = request.take_of(upcoming.look, show_.switcher().last_accepted(), show_.settings().crossfade_s);
        take.delay = from_seconds(delay_s);
        take.rewinds |= is_evening;
        // From the dark, last night's look is cut away unseen, and the blackout fades in its place.
        if (is_evening && blackout_.is_on) move_blackout(false, std::exchange(take.fade, {}), Switcher::clip_lead);
        taken_ = without_gpu_memory(upcoming.look);
        std::ignore = show_.take(std::move(take));
    } else {
        constexpr Length until_next_try{Length::Unit::seconds, 60};
        progress_.current = {.look = progress_.current ? progress_.current->look : "", .length = until_next_try};
    }
    update();
}

double PlaylistRunner::remaining_s() const {
    if (!progress_.current) return 0;
    const Length& length = progress_.current->length;
    const double left = (1 - progress_.done) * length.amount;
    if (length.unit == Length::Unit::seconds) return left;
    const Leg leg = show_.switcher().newest_leg(ticked_);
    const double bars = leg.clock.at(ticked_).bars();
    const double to_bar_line = std::round(bars + left) - bars;
    return to_bar_line > 0 ? to_bar_line / bars_a_second(leg, ticked_) : 0;
}

PlaylistStatus PlaylistRunner::status() const {
    PlaylistStatus status{.state = progress_.state, .is_off = is_off_};
    if (!progress_.armed) return status;
    const std::vector<Playlist::Entry>& entries = progress_.armed->playlist.entries;
    const auto name_at = [&](std::size_t index) {
        return entries[index] ? std::optional(entries[index]->look) : std::nullopt;
    };
    status.entries = entries.size();
    for (const auto& [index, cause] : skipped_) status.skipped.push_back({index, name_at(index), cause});
    if (upcoming_ && upcoming_->look) status.next = name_at(index_at(upcoming_->step));
    if (!progress_.current || is_off_) return status;
    status.index = progress_.current->index;
    if (!progress_.current->look.empty()) status.look = progress_.current->look;
    if (std::isfinite(remaining_s())) status.remaining_s = remaining_s();
    status.progress = progress_.done;
    return status;
}

LookPtr PlaylistRunner::loaded_look() const {
    return upcoming_ ? upcoming_->look : nullptr;
}

void PlaylistRunner::refresh(const LookPtr& look) {
    if (is_same_look(loaded_look(), look)) upcoming_->look = look;
}

}  // namespace limn::show
