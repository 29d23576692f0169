// Random steps against the show and against a plain model of the manual. LIMN_STEPS and LIMN_SEED change the run.
// Here the wall clock only leaps. The model of timed pieces and the schedule is in schedule_model_test.cpp.
#include <random>

#include "tests/show/fake_engine.hpp"
#include "tests/show/random_steps.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using show::Initiator;
using show::Side;
using show::StartKind;

/// What the audience sees of a leg.
struct Picture {
    std::string look;
    double brightness = 1;
    bool is_muted = false;
};

/// The rules of docs/live.md and docs/autopilot.md. Time passes only in whole waits, which end every fade.
struct Model {
    struct Playlist {
        std::vector<std::string> looks;
        bool is_from_flag = false;
        bool is_paused = false;
        std::size_t step = 0;
        /// Whether that step has begun, and whether a cue's look has since taken its turn.
        bool has_begun = false;
        bool is_interrupted = false;
        std::int64_t evening = 0;
        std::optional<std::int64_t> overridden_day;
        std::optional<std::int64_t> closed_evening;

        [[nodiscard]] std::string current() const {
            return has_begun && !is_interrupted ? looks[step % looks.size()] : "";
        }
    };

    void take(const Picture& picture, bool fades) {
        const bool was_fading = is_fading;
        newest = picture;
        is_fading = was_fading || fades;
        if (!is_fading) arrive();
    }

    void take_saved(const std::string& look, bool fades = false) { take({look, newest.brightness}, fades); }

    void arrive() {
        if (is_proven) earlier.insert(earlier.begin(), on_wall);
        on_wall = newest;
        is_proven = is_fading = false;
    }

    /// A promote arms the cues once it has reached live.
    void arm_promoted_cues() {
        if (is_promote_fading) return;
        for (const auto& [name, look] : std::exchange(promoted_cue_looks, {})) released.insert(cue_looks[name] = look);
    }

    void prove() {
        is_proven = true;
        std::erase_if(earlier, [&](const Picture& picture) { return picture.look == on_wall.look; });
        if (earlier.size() > 1) earlier.resize(1);
    }

    void set_live_brightness(double value) {
        on_wall.brightness = newest.brightness = value;
        for (Picture& picture : earlier) picture.brightness = value;
    }

    /// Counts from 20:00 to 20:00.
    [[nodiscard]] std::int64_t day() const { return (hour - 20) / 24; }

    [[nodiscard]] bool is_open() const {
        const bool was_seen_to_close = playlist && playlist->closed_evening == day() && hour % 24 == 0;
        return (hour % 24 >= 20 || hour % 24 == 0) && !was_seen_to_close;
    }

    [[nodiscard]] bool is_off() const { return playlist && !is_open() && playlist->overridden_day != day(); }

    void pause(bool by_operator) {
        if (!playlist) return;
        if (by_operator && is_off()) playlist->overridden_day = day();
        playlist->is_paused = true;
        is_hurried = repeats = false;
    }

    void resume() {
        if (!playlist) return;
        playlist->overridden_day.reset();
        if (!std::exchange(playlist->is_paused, false)) return;
        is_hurried = playlist->current() != newest.look;
        late_play.reset();
    }

    /// Does what the playlist does by itself.
    void run_playlist() {
        if (!playlist) return;
        Playlist& list = *playlist;
        if (is_open() || list.overridden_day != day()) list.overridden_day.reset();
        if (is_open() && list.evening != day()) {
            const std::size_t count = list.looks.size();
            list.step = (list.step + (list.has_begun ? 1 : 0) + count - 1) / count * count;
            list.evening = day();
            list.is_paused = list.has_begun = repeats = false;
        }
        if (list.is_paused || is_off() || (list.has_begun && !is_hurried)) return;
        list.step += list.has_begun && !repeats ? 1 : 0;
        // A look that was blamed for a crash is skipped.
        while (list.looks[list.step % list.looks.size()].empty()) ++list.step;
        list.has_begun = true;
        list.is_interrupted = is_hurried = repeats = false;
        take_saved(list.current());
    }

    Picture on_wall;
    Picture newest;
    Picture design;
    std::vector<Picture> earlier;
    bool is_fading = false;
    bool is_proven = true;
    bool is_shown = true;
    bool is_design_brightness_set = false;
    bool is_blacked_out = false;
    /// The wall clock is at half past this hour, counted from the first midnight.
    std::int64_t hour = (24 * 10000) + 21;
    std::optional<Playlist> playlist;
    bool is_hurried = false;
    bool repeats = false;
    std::map<std::string, std::string> cue_looks;
    /// A look.play that is still loading and has not been overtaken, and a promote whose arming of the cues is.
    std::optional<std::string> late_play;
    std::optional<int> late_arming;
    std::map<std::string, std::string> promoted_cue_looks;
    bool is_promote_fading = false;
    /// Every look that an operator has sent towards live, in any of the ways that the manual gives.
    std::set<std::string> released;
    std::set<std::string> must_be_in_history;
};

class RandomRun {
public:
    explicit RandomRun(unsigned seed) : random_(seed) {
        engine_.playlist = playlist_of({"a", "b", "c"});
        engine_.cues.cues = {
            cue_on("/x", show::LookRequest{.look = "x", .fade_s = 0}),
            cue_on("/y",
                   show::LookRequest{.look = "y", .fade_s = 1, .length = show::Length{.amount = entry_length.count()}}),
            cue_on("/fader", show::KnobAction{.name = "brightness"}), cue_on("/pause", show::PlaylistAction::pause),
            cue_on("/stop", show::PlaylistAction::stop)};
        set_hour(model_.hour);
        engine_.start({});
        model_.on_wall = model_.newest = model_.design = {release("scene")};
        arm_cues();
    }

    /// Takes a step, and gives its name.
    std::string_view step() {
        using Step = std::pair<std::string_view, void (RandomRun::*)()>;
        static constexpr auto steps = std::to_array<Step>({{"edit", &RandomRun::edit},
                                                           {"promote", &RandomRun::promote},
                                                           {"pull", &RandomRun::pull},
                                                           {"knob", &RandomRun::turn_knob},
                                                           {"knob", &RandomRun::turn_knob},
                                                           {"look.play", &RandomRun::play_look},
                                                           {"cue", &RandomRun::press_cue},
                                                           {"arm", &RandomRun::set_cues_or_save_look},
                                                           {"playlist", &RandomRun::command_playlist},
                                                           {"wait", &RandomRun::wait},
                                                           {"wait", &RandomRun::wait},
                                                           {"entry ends", &RandomRun::run_out_entry},
                                                           {"slow promote", &RandomRun::promote_slow_look},
                                                           {"clock", &RandomRun::move_clock},
                                                           {"restart", &RandomRun::restart}});
        const auto& [name, run] = steps[pick(steps.size())];
        (this->*run)();
        engine_.save();
        return name;
    }

    /// Empty if the show and the model agree.
    std::string difference() {
        show::Show& show = engine_.show();
        const auto text = [](const Picture& picture) {
            return fmt::format("{} {} {}", picture.look, picture.brightness, picture.is_muted);
        };
        const auto of = [&](const show::Leg& leg) {
            return text({leg.look->id, leg.knobs->masters.brightness, !leg.knobs->overrides.empty()});
        };
        const std::string found =
            fmt::format("live {}, newest {}, design {}, off {}, blackout {}", of(show.leg(Side::live)),
                        of(show.switcher().newest_leg(show.now())), of(show.leg(Side::design)),
                        show.playlist().is_off(), show.settings().is_blacked_out);
        const std::string expected =
            fmt::format("live {}, newest {}, design {}, off {}, blackout {}", text(model_.on_wall), text(model_.newest),
                        text(model_.design), model_.is_off(), model_.is_blacked_out);
        if (found != expected) return fmt::format("found    {}\nexpected {}", found, expected);
        const show::PlaylistProgress& progress = show.playlist().progress();
        const auto place = model_.playlist.value_or(Model::Playlist{});
        if (progress.step != place.step || (progress.state == show::PlaylistProgress::State::paused) != place.is_paused)
            return fmt::format("the playlist is {} at step {}, where step {} was expected",
                               show::PlaylistProgress::state_names[std::to_underlying(progress.state)], progress.step,
                               place.step);
        if (!model_.released.contains(engine_.live())) return engine_.live() + " was never promoted or armed";
        if (engine_.saved.points.front().look->id != model_.newest.look) return model_.newest.look + " is not saved";
        for (const std::string& look : std::exchange(model_.must_be_in_history, {})) {
            if (!engine_.history.contains(look)) return look + " is gone";
        }
        return "";
    }

private:
    std::size_t pick(std::size_t count) { return random_() % count; }
    std::string release(const std::string& name) { return *model_.released.insert(engine_.id_of(name)).first; }

    void arm_cues() {
        for (const char* name : {"x", "y"}) model_.cue_looks[name] = release(name);
    }

    void set_hour(std::int64_t hour) {
        model_.hour = hour;
        engine_.wall_clock = std::chrono::hours(hour) + 30min;
    }

    /// Lets every load finish. Until a step calls this, they are all slow.
    void settle() {
        if (std::exchange(model_.late_arming, std::nullopt) == engine_.shader_version) {
            for (const char* name : {"x", "y"}) model_.promoted_cue_looks[name] = engine_.id_of(name);
        }
        model_.arm_promoted_cues();
        if (const auto name = std::exchange(model_.late_play, std::nullopt)) {
            model_.take_saved(release(*name));
            model_.pause(true);
        }
        model_.run_playlist();
        engine_.settle();
    }

    void edit() {
        if (pick(2) == 0) {
            engine_.edit_shader();
        } else {
            engine_.edit(fmt::format("draft{}", pick(1000)));
        }
        model_.design.look = engine_.id_of(engine_.draft);
    }

    void promote_with(bool fades) {
        // One promote's arming is modelled at a time.
        if (model_.late_arming) settle();
        const Result<> promoted = engine_.show().promote(fades ? 1s : 0s, show::Quantize::now);
        REQUIRE(promoted.has_value() == !model_.is_fading);
        if (!promoted) return;
        Picture picture = model_.design;
        if (!std::exchange(model_.is_design_brightness_set, false)) picture.brightness = model_.newest.brightness;
        model_.released.insert(picture.look);
        model_.take(picture, fades);
        model_.pause(true);
        model_.late_play.reset();
        model_.late_arming = engine_.shader_version;
        model_.is_promote_fading = fades;
    }

    void promote() { promote_with(pick(2) == 0); }

    void pull() {
        REQUIRE(engine_.show().pull().has_value() == !model_.is_fading);
        if (model_.is_fading) return;
        model_.design = model_.on_wall;
        model_.is_design_brightness_set = false;
    }

    void turn_knob() {
        const double value = static_cast<double>(pick(3)) / 2;
        const bool mutes = pick(2) == 0;
        const auto mute = mutes ? std::optional(1.0) : std::nullopt;
        switch (pick(5)) {
            case 0:
                engine_.press("/fader", value);
                model_.set_live_brightness(value);
                break;
            case 1:
                engine_.show().set_master(Side::design, "brightness", value);
                model_.design.brightness = value;
                model_.is_design_brightness_set = true;
                break;
            case 2:
                REQUIRE(engine_.show().set_override(Side::live, "wash", "@mute", mute));
                model_.on_wall.is_muted = model_.newest.is_muted = mutes;
                break;
            case 3:
                REQUIRE(engine_.show().set_override(Side::design, "wash", "@mute", mute));
                model_.design.is_muted = mutes;
                break;
            default: engine_.show().set_master(Side::live, "blackout", mutes ? 1 : 0); model_.is_blacked_out = mutes;
        }
    }

    void play_look() {
        settle();
        engine_.show().play({.look = "z", .fade_s = 0}, [](const Result<>&) {});
        model_.late_play = "z";
        if (pick(2) == 0) settle();
    }

    void press_cue() {
        const std::size_t kind = pick(6);
        if (kind >= 4) {
            engine_.press(kind == 4 ? "/pause" : "/stop");
            model_.pause(false);
            return;
        }
        const bool has_length = kind >= 2;
        engine_.press(has_length ? "/y" : "/x");
        if (model_.is_off()) return;
        model_.take_saved(model_.cue_looks[has_length ? "y" : "x"], has_length);
        model_.late_play.reset();
        if (has_length && model_.playlist && !model_.playlist->is_paused) {
            model_.playlist->is_interrupted = model_.playlist->has_begun = true;
        } else {
            model_.pause(false);
        }
    }

    void set_cues_or_save_look() {
        settle();
        if (pick(2) == 0) {
            engine_.set_cues(engine_.cues);
        } else {
            engine_.show().cues().rearm("x", [] {});
            model_.cue_looks["x"] = release("x");
            model_.promoted_cue_looks.erase("x");
        }
        settle();
    }

    [[nodiscard]] std::vector<std::string> release_playlist() { return {release("a"), release("b"), release("c")}; }

    void start_model_playlist(bool is_from_flag) {
        const auto closed = model_.playlist ? model_.playlist->closed_evening : std::nullopt;
        model_.playlist = {.looks = release_playlist(), .is_from_flag = is_from_flag, .closed_evening = closed};
        model_.playlist->evening = model_.is_open() ? model_.day() : -1;
        model_.is_hurried = model_.repeats = false;
    }

    void command_playlist() {
        settle();
        show::PlaylistRunner& playlist = engine_.show().playlist();
        const std::size_t kind = pick(9);
        if (kind < 2) {
            playlist.start({}, Initiator::by_operator, [](const Result<>& started) { REQUIRE(started); });
            start_model_playlist(false);
        } else if (kind < 5) {
            REQUIRE(playlist.next(Initiator::by_operator).has_value() == model_.playlist.has_value());
            model_.resume();
            model_.is_hurried = model_.playlist.has_value();
            model_.repeats = false;
        } else if (kind < 7) {
            REQUIRE(playlist.resume(Initiator::by_operator).has_value() == model_.playlist.has_value());
            model_.resume();
        } else if (kind == 7) {
            playlist.pause(Initiator::by_operator);
            model_.pause(true);
        } else {
            playlist.stop(Initiator::by_operator);
            model_.playlist.reset();
        }
        settle();
    }

    void wait() {
        settle();
        engine_.play_for(5s);
        if (model_.is_fading) model_.arrive();
        model_.is_promote_fading = false;
        model_.arm_promoted_cues();
        model_.is_shown = !model_.is_off();
        if (model_.is_shown && !model_.is_proven) model_.prove();
    }

    void run_out_entry() {
        wait();
        engine_.skip(entry_length);
        if (model_.playlist && !model_.playlist->is_paused && !model_.is_off()) model_.is_hurried = true;
        settle();
    }

    void promote_slow_look() {
        wait();
        if (!model_.is_proven || !model_.is_shown ||
            (model_.playlist && model_.playlist->current() == model_.design.look))
            return;
        const auto cue_looks = model_.cue_looks;
        promote_with(false);
        settle();
        model_.cue_looks = cue_looks;
        engine_.play_for(1500ms, 10 * FakeEngine::red_ms);
        model_.must_be_in_history.insert(model_.on_wall.look);
        model_.on_wall = model_.newest = model_.earlier.front();
        model_.earlier.erase(model_.earlier.begin());
        model_.is_proven = true;
        wait();
    }

    void move_clock() {
        settle();
        const std::size_t kind = pick(8);
        if (kind == 0 && model_.playlist && model_.is_open()) {
            // Closing time comes, and then the clock is put back half an hour.
            set_hour((24 * (model_.day() + 1)));
            for (const std::chrono::seconds past_the_hour : {3599s, 3600s}) {
                engine_.wall_clock = std::chrono::hours(model_.hour) + past_the_hour;
                engine_.show().tick();
            }
            model_.playlist->closed_evening = model_.day();
            set_hour(model_.hour);
        } else {
            const auto hours = static_cast<std::int64_t>(1 + pick(kind < 5 ? 4 : 23));
            set_hour(model_.hour + (kind == 1 ? -hours : hours));
        }
        settle();
    }

    void restart() {
        constexpr std::array kinds{StartKind::cold,       StartKind::cold,        StartKind::after_kill,
                                   StartKind::after_kill, StartKind::after_crash, StartKind::fall_back};
        FakeEngine::Start start{.kind = kinds[pick(kinds.size())]};
        const bool is_cold = start.kind == StartKind::cold;
        const bool is_orderly = is_cold && pick(2) == 0;
        start.has_playlist_flag = is_cold && pick(2) == 0;
        start.was_scene_edited = is_cold && pick(4) == 0;
        if (start.was_scene_edited) engine_.draft = engine_.scene_file = fmt::format("scene{}", pick(1000));
        if (is_orderly) engine_.save(true);
        engine_.start(start);

        restart_live(start, is_orderly);
        restart_playlist(start);
        if (is_cold) arm_cues();
        model_.design = {engine_.id_of(engine_.draft), model_.on_wall.brightness, model_.on_wall.is_muted};
        model_.is_design_brightness_set = false;
        model_.is_shown = true;
        model_.late_play.reset();
        model_.late_arming.reset();
        model_.promoted_cue_looks.clear();
        model_.is_promote_fading = false;
        model_.run_playlist();
    }

    void restart_live(const FakeEngine::Start& start, bool is_orderly) {
        const bool was_fading = model_.is_fading;
        if (was_fading) model_.arrive();
        const bool is_playlists = model_.playlist && model_.playlist->current() == model_.on_wall.look;
        const bool was_on_trial = !model_.is_proven && model_.is_shown && !is_orderly;
        const bool is_blamed =
            start.kind == StartKind::fall_back ||
            (was_on_trial && (start.kind == StartKind::after_crash || (!was_fading && !is_playlists)));
        if (is_blamed && is_playlists) {
            std::vector<std::string>& looks = model_.playlist->looks;
            if (std::ranges::count(looks, "") + 1 < std::ssize(looks))
                looks[model_.playlist->step % looks.size()].clear();
            ++model_.playlist->step;
            model_.playlist->has_begun = false;
        }
        if (is_blamed && !model_.earlier.empty()) {
            model_.must_be_in_history.insert(model_.on_wall.look);
            model_.on_wall = model_.earlier.front();
            model_.earlier.erase(model_.earlier.begin());
            model_.is_proven = true;
        }
        if (start.was_scene_edited) {
            Picture file = model_.on_wall;
            file.look = release(engine_.scene_file);
            model_.take(file, false);
            model_.is_proven = true;
        }
        if (model_.is_proven) model_.prove();
        model_.newest = model_.on_wall;
    }

    void restart_playlist(const FakeEngine::Start& start) {
        auto& playlist = model_.playlist;
        if (start.has_playlist_flag && playlist) {
            playlist->looks = release_playlist();
            playlist->is_from_flag = true;
            playlist->is_paused = false;
            playlist->overridden_day.reset();
        } else if (start.has_playlist_flag) {
            start_model_playlist(true);
        } else if (start.kind == StartKind::cold && playlist && playlist->is_from_flag) {
            playlist.reset();
        }
        model_.is_hurried = model_.repeats = playlist && !playlist->is_paused && !playlist->current().empty() &&
                                             playlist->current() != model_.on_wall.look;
    }

    std::mt19937 random_;
    FakeEngine engine_;
    Model model_;
};

TEST_CASE("After each of many random steps, live is what a plain model says") {
    RandomRun run(random_run_seed());
    take_random_steps(run, 100'000);
}

}  // namespace
}  // namespace limn::test
