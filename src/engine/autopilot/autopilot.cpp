#include "engine/autopilot/autopilot.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "platform/log.hpp"

namespace limn::engine {
namespace {

using Json = nlohmann::json;
using State = Progress::State;
using namespace std::chrono_literals;

constexpr auto curtain_fade = 3s;

/// The leg that is live, or is about to be.
const Leg& newest_leg(const Switcher& deck) {
    return deck.transition() ? deck.transition()->incoming : deck.leg(Side::live);
}

double bars_a_second(const Leg& leg, Instant now) {
    return leg.knobs->masters.speed * leg.clock.at(now).bpm / 60 / beats_per_bar;
}

Result<> no_playlist() {
    return fail(Code::invalid, "no playlist is running; playlist.start starts one");
}

}  // namespace

void Autopilot::hold_curtain(const Opening& opening) {
    if (opening.progress.state != State::playing || !opening.playlist || !opening.playlist->hours) return;
    if (!opening.playlist->hours->hold(time_of_day_())) backstage_.desk.move_curtain(false, {});
}

void Autopilot::open(const Opening& opening, RepairPolicy repair_policy) {
    progress_ = opening.progress;
    if (!opening.playlist) save_progress();
    announce();
    if (!opening.playlist) return;
    const auto& live = backstage_.desk.deck().leg(Side::live).plan;
    const auto work = [opening, playlist = *opening.playlist, repair_policy, file = file_,
                       pack_in_use = backstage_.pack_in_use(),
                       at_hand = live ? live->scene->pack : nullptr](SceneLoader& scene_loader) {
        const ShowFolder& show = scene_loader.reader().show();
        Gathered gathered;
        gathered.hash = hash_playlist_files(file, show, gathered.files);
        gathered.programme = std::make_shared<PlaylistSnapshot>(
            opening.is_restored
                ? PlaylistSnapshot::restore(playlist, show, repair_policy, at_hand)
                : PlaylistSnapshot::gather(playlist, scene_loader.reader(), pack_in_use, gathered.files));
        return gathered;
    };
    backstage_.prepare(work, [this, number = start_number_](const Gathered& gathered) {
        if (number == start_number_) adopt(gathered, progress_);
    });
}

void Autopilot::gather(std::function<void(const Result<Gathered>&)> done) {
    const auto work = [file = file_,
                       pack_in_use = backstage_.pack_in_use()](SceneLoader& scene_loader) -> Result<Gathered> {
        Gathered gathered;
        gathered.hash = hash_playlist_files(file, scene_loader.reader().show(), gathered.files);
        Report report;
        Playlist playlist = LIMN_TRY(Playlist::read(file, report));
        report.log();
        gathered.programme = std::make_shared<PlaylistSnapshot>(
            PlaylistSnapshot::gather(std::move(playlist), scene_loader.reader(), pack_in_use, gathered.files));
        const auto& looks = gathered.programme->looks;
        if (std::ranges::any_of(looks, [](const auto& entry) { return entry.second.has_value(); })) return gathered;
        return std::unexpected(looks.begin()->second.error().within("no look of the playlist loads"));
    };
    backstage_.prepare(work, std::move(done));
}

void Autopilot::start(std::optional<std::size_t> index, const std::function<void(Result<>)>& done) {
    const auto finish = [this, index, number = ++start_number_](const Gathered& gathered) -> Result<> {
        if (number != start_number_) return fail(Code::invalid, "a later request overtook this one");
        const Playlist& playlist = gathered.programme->playlist;
        if (index && *index >= playlist.entries.size())
            return fail(Code::invalid, "params: index: the playlist's entries run from 0 to {}",
                        playlist.entries.size() - 1);
        Progress progress{.state = State::playing, .playlist = playlist.text, .seed = std::random_device()()};
        while (index && playlist.index_at(progress.step, progress.seed) != *index) ++progress.step;
        adopt(gathered, progress);
        return {};
    };
    gather([finish, done](const Result<Gathered>& gathered) { done(gathered.and_then(finish)); });
}

void Autopilot::adopt(const Gathered& gathered, Progress progress) {
    programme_ = gathered.programme;
    files_ = gathered.files;
    progress_ = std::move(progress);
    progress_.seen = gathered.hash;
    current_.reset();
    skipped_.clear();
    rolled_back_.clear();
    is_hurried_ = true;
    is_off_ = false;
    is_evening_due_ = false;
    backstage_.disk.write("programme",
                          [show = backstage_.show, programme = programme_] { return programme->save(show); });
    save_progress();
    log::info(fmt::format("the playlist has {} entries, and is {}", programme_->playlist.entries.size(),
                          Progress::state_names[std::to_underlying(progress_.state)]));
    load_ahead(progress_.step);
    keep_hours();
    if (!is_off_) backstage_.desk.move_curtain(true, curtain_fade);
    announce();
}

void Autopilot::load_ahead(std::uint64_t step) {
    upcoming_.reset();
    const auto work = [programme = programme_, step, seed = progress_.seed,
                       barred = rolled_back_](SceneLoader& scene_loader) {
        Upcoming upcoming{.step = step, .skipped = barred};
        // Shuffled, it takes up to two rounds to meet every entry.
        for (const std::uint64_t end = step + (2 * programme->playlist.entries.size()); upcoming.step < end;
             ++upcoming.step) {
            const std::size_t index = programme->playlist.index_at(upcoming.step, seed);
            if (upcoming.skipped.contains(index)) continue;
            const auto plan = programme->build(index, scene_loader.plans());
            upcoming.plan = plan.value_or(nullptr);
            if (plan) break;
            upcoming.skipped[index] = plan.error().message;
        }
        return upcoming;
    };
    backstage_.prepare(work, [this, number = ++load_number_](const Upcoming& upcoming) {
        if (number == load_number_) take(upcoming);
    });
}

void Autopilot::take(const Upcoming& upcoming) {
    for (const auto& [index, cause] : upcoming.skipped) {
        if (std::exchange(skipped_[index], cause) != cause)
            log::warning(fmt::format("the playlist skips entries[{}]: {}", index, cause));
    }
    if (upcoming.plan) skipped_.erase(programme_->playlist.index_at(upcoming.step, progress_.seed));
    upcoming_ = upcoming;
    announce();
}

void Autopilot::begin(const Upcoming& upcoming, double delay_s) {
    ShowState& desk = backstage_.desk;
    const bool is_evening = std::exchange(is_evening_due_, false);
    // After a restart, it is taken up where it was left.
    const bool is_resumed = !current_ && upcoming.step == progress_.step && progress_.done > 0;
    if (!is_resumed) progress_.done = 0;
    is_hurried_ = false;
    if (!upcoming.plan) {
        constexpr Length until_next_try{Length::Unit::seconds, 60};
        current_ = {.look = current_ ? current_->look : "", .stay = until_next_try};
        desk.move_curtain(true, curtain_fade);
    } else {
        const std::size_t index = programme_->playlist.index_at(upcoming.step, progress_.seed);
        const LookRequest& call = *programme_->playlist.entries[index];
        current_ = {.look = call.look, .stay = call.stay.value_or(Length{}), .index = index};
        if (current_->stay.unit == Length::Unit::seconds) current_->stay.amount += delay_s;
        progress_.step = upcoming.step;

        Switcher::Entrance entrance = call.entrance(upcoming.plan, desk.settings().crossfade_s);
        entrance.delay = from_seconds(delay_s);
        if (is_evening) {
            desk.move_curtain(true, std::exchange(entrance.fade, {}), Switcher::clip_lead);
            entrance.rewinds = true;
        }
        const auto& live = desk.deck().leg(Side::live).plan;
        if (!is_resumed || !live || live->scene->text != upcoming.plan->scene->text) desk.play(entrance);
    }
    load_ahead(progress_.step + 1);
    save_progress();
    announce();
}

void Autopilot::keep_hours() {
    const std::optional<Hours>& hours = programme_->playlist.hours;
    const bool is_off = is_playing() && hours && !hours->hold(time_of_day_());
    if (std::exchange(is_off_, is_off) == is_off) return;
    log::info(is_off ? "the playlist's hours are over; the output is dark" : "the playlist's hours have begun");
    if (is_off) {
        backstage_.desk.move_curtain(false, curtain_fade);
        is_evening_due_ = true;
        current_.reset();
        progress_.step = 0;
        progress_.done = 0;
        ++progress_.seed;
        load_ahead(0);
        save_progress();
    }
    announce();
}

void Autopilot::tick() {
    const Instant now = backstage_.desk.now();
    const double elapsed_s = in_seconds(now - std::exchange(ticked_, now));
    if (!programme_ || !is_playing()) return;
    keep_hours();
    if (!is_off_) pass_time(elapsed_s);
    if (now - announced_ >= 1s) announce();
}

void Autopilot::pass_time(double seconds) {
    const Switcher& deck = backstage_.desk.deck();
    if (current_) {
        const double rate = current_->stay.unit == Length::Unit::bars ? bars_a_second(newest_leg(deck), ticked_) : 1;
        progress_.done = std::min(progress_.done + (seconds * rate / current_->stay.amount), 1.0);
    }
    // It is sent a little early, so that it lands on time with its clips decoded.
    const double left_s = is_hurried_ ? 0 : remaining_s();
    const bool is_due = left_s <= in_seconds(Switcher::clip_lead) + 0.05 && (is_hurried_ || !deck.transition());
    if (is_due && upcoming_) begin(Upcoming(*upcoming_), left_s);
}

double Autopilot::remaining_s() const {
    if (!current_) return 0;
    const double left = (1 - progress_.done) * current_->stay.amount;
    if (current_->stay.unit == Length::Unit::seconds) return left;
    const Leg& leg = newest_leg(backstage_.desk.deck());
    const double bars = leg.clock.at(ticked_).bars();
    const double to_bar_line = std::round(bars + left) - bars;
    return to_bar_line > 0 ? to_bar_line / bars_a_second(leg, ticked_) : 0;
}

Result<> Autopilot::next() {
    LIMN_TRY(resume());
    is_hurried_ = true;
    return {};
}

Result<> Autopilot::resume() {
    if (!programme_) return no_playlist();
    if (is_playing()) return {};
    progress_.state = State::playing;
    // If live has since been given something else, that gives way now.
    const auto& live = newest_leg(backstage_.desk.deck()).plan;
    const auto own = current_ && current_->index ? programme_->looks.at(current_->look).value_or(nullptr) : nullptr;
    is_hurried_ = !own || !live || own->text != live->scene->text;
    save_progress();
    announce();
    return {};
}

void Autopilot::pause() {
    ++start_number_;
    if (!is_playing()) return;
    progress_.state = programme_ ? State::paused : State::stopped;
    is_off_ = false;
    is_evening_due_ = false;
    backstage_.desk.move_curtain(true, curtain_fade);
    save_progress();
    announce();
}

void Autopilot::stop() {
    pause();
    ++load_number_;
    progress_.state = State::stopped;
    programme_.reset();
    current_.reset();
    upcoming_.reset();
    skipped_.clear();
    save_progress();
    announce();
}

void Autopilot::interrupt(const LookRequest& call, std::shared_ptr<const render::Plan> plan) {
    backstage_.desk.play(call.entrance(std::move(plan), backstage_.desk.settings().crossfade_s));
    if (call.stay && is_playing()) {
        current_ = {.look = call.look, .stay = *call.stay};
        progress_.done = 0;
        is_hurried_ = false;
        announce();
    } else {
        pause();
    }
}

void Autopilot::note_rollback(const std::string& cause) {
    if (!is_playing() || !current_ || !current_->index) return;
    rolled_back_[*current_->index] = cause;
    is_hurried_ = true;
    load_ahead(progress_.step + 1);
}

void Autopilot::look_for_saved_files() {
    if (!programme_ || std::exchange(is_looking_, true)) return;
    const auto work = [files = files_, file = file_](SceneLoader& scene_loader) -> std::optional<Gathered> {
        if (!files.changed()) return std::nullopt;
        files.wait_until_quiet();
        Gathered seen{.files = files.refreshed()};
        seen.hash = hash_playlist_files(file, scene_loader.reader().show(), seen.files);
        return seen;
    };
    backstage_.prepare(work, [this, programme = programme_](const std::optional<Gathered>& seen) {
        is_looking_ = false;
        if (!seen || programme != programme_) return;
        files_ = seen->files;
        progress_.seen = seen->hash;
        ++backstage_.revisions.playlist;
        save_progress();
        if (backstage_.desk.deck().has_two_legs()) return;
        gather([this](const Result<Gathered>& gathered) {
            if (!gathered) log::error(gathered.error().message);
            if (!gathered || !programme_) return;
            Progress progress = progress_;
            progress.playlist = gathered->programme->playlist.text;
            progress.done = 0;
            adopt(*gathered, progress);
        });
    });
}

void Autopilot::save_progress() const {
    backstage_.disk.write("playlist", [show = backstage_.show, progress = progress_] { return progress.save(show); });
}

void Autopilot::announce() {
    announced_ = backstage_.desk.now();
    backstage_.telemetry.emit(Topic::playlist, status());
}

Json Autopilot::status() const {
    const auto look_at = [&](std::size_t index) {
        const Playlist::Entry& entry = programme_->playlist.entries[index];
        return entry ? Json(entry->look) : Json();
    };
    Json skipped = Json::array();
    for (const auto& [index, cause] : skipped_)
        skipped.push_back({{"index", index}, {"look", look_at(index)}, {"message", cause}});
    return {
        {"state", is_off_ ? "off" : Progress::state_names[std::to_underlying(progress_.state)]},
        {"index", current_ ? current_->index : std::nullopt},
        {"look", current_ && !current_->look.empty() ? Json(current_->look) : Json()},
        {"next", upcoming_ && upcoming_->plan ? look_at(programme_->playlist.index_at(upcoming_->step, progress_.seed))
                                              : Json()},
        {"remaining_s", current_ && std::isfinite(remaining_s()) ? Json(remaining_s()) : Json()},
        {"progress", current_ ? Json(progress_.done) : Json()},
        {"entries", programme_ ? programme_->playlist.entries.size() : 0},
        {"skipped", skipped}};
}

}  // namespace limn::engine
