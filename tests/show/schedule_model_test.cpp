// Random steps against the show and against a plain model of docs/schedule.md, on a wall clock that runs.
// LIMN_STEPS and LIMN_SEED change the run.
#include <random>

#include "tests/show/random_steps.hpp"
#include "tests/show/schedules.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;

struct Turn {
    std::string_view look;
    int length_s = 0;
    /// Only for a scheduled look, in seconds after the opening.
    int at = -1;

    [[nodiscard]] bool is_piece() const { return look.ends_with("piece"); }
};

constexpr int opening_s = 20 * show::hour_s;
constexpr int closes_after_s = 600;
constexpr auto entry_turns = std::to_array<Turn>({{"a", 25}, {"piece", 30}, {"piece", 30}, {"b", 10}});
/// The times that TimedRun's schedule comes to, worked out by hand.
constexpr auto scheduled_turns = std::to_array<Turn>({{"big piece", 40, 0},
                                                      {"big piece", 40, 120},
                                                      {"rare piece", 30, 230},
                                                      {"talk", 50, 300},
                                                      {"big piece", 40, 360},
                                                      {"rare piece", 30, 400},
                                                      {"big piece", 40, 480},
                                                      {"rare piece", 30, 570}});
constexpr Turn cued_piece{"cued piece", 20};
constexpr Turn cued_look{"c", 15};

/// Everything happens on whole seconds.
struct TimedModel {
    [[nodiscard]] bool is_open() const { return time >= 0 && time < closes_after_s; }
    [[nodiscard]] bool is_current_live() const { return current && current->look == live.look; }
    [[nodiscard]] bool is_current_piece_live() const { return is_current_live() && live.is_piece(); }
    [[nodiscard]] int left_s() const { return current ? current->length_s - done_s : 0; }

    void put_on(const Turn& turn, int from_s = 0) {
        live = turn;
        position_s = from_s;
        is_clock_paused = false;
    }

    void begin(const Turn& turn, int from_s = 0) {
        put_on(turn, from_s);
        current = turn;
        done_s = from_s;
        is_hurried = false;
    }

    /// A cue or look.play.
    void play(const Turn& turn) {
        if (!is_playing) {
            put_on(turn);
            return;
        }
        begin(turn);
        done_to = time;
    }

    void pass(int seconds) {
        time += seconds;
        if (!is_clock_paused) position_s += seconds;
        if (is_playing && is_open() && !is_current_piece_live()) done_s += seconds;
    }

    /// How long a scheduled piece keeps the next one off the wall. Its last second does not count.
    [[nodiscard]] int busy_s() const {
        return current && current->at >= 0 && is_current_piece_live() && !is_hurried ? left_s() - 1 : 0;
    }

    [[nodiscard]] std::optional<Turn> next_scheduled() const {
        for (const Turn& turn : scheduled_turns) {
            const bool is_blocked = busy_s() > 0 && turn.at <= time + busy_s();
            if (turn.at > done_to && !is_blocked && turn.at + turn.length_s - time >= 5) return turn;
        }
        return std::nullopt;
    }

    /// Whether the schedule would cut in before this is over, if it began now.
    [[nodiscard]] bool would_cut(const Turn& turn) const {
        return is_playing && std::ranges::any_of(scheduled_turns, [&](const Turn& each) {
                   return each.at > time && each.at < time + turn.length_s;
               });
    }

    /// Does what the playlist does by itself.
    void run() {
        if (is_current_piece_live()) done_s = position_s;
        if (!is_open()) return;
        if (std::exchange(is_new_evening, false)) {
            is_playing = true;
            current.reset();
            next_entry = 0;
            done_to = -1;
        }
        if (!is_playing || busy_s() > 0) done_to = std::max(done_to, time);
        if (!is_playing) return;
        const std::optional<Turn> scheduled = next_scheduled();
        if (scheduled && scheduled->at <= time) {
            const int late_s = time - scheduled->at;
            reached.insert(late_s > 1 ? "a look is joined late" : "a look is cut in");
            begin(*scheduled, late_s > 1 ? late_s : 0);
            done_to = scheduled->at;
            return;
        }
        const bool is_held = is_current_piece_live() && is_clock_paused;
        if (is_hurried || !current || (left_s() <= 0 && !is_held))
            begin_entry((scheduled ? scheduled->at : closes_after_s) - time, scheduled.has_value());
    }

    void begin_entry(int available_s, bool is_before_schedule) {
        if (is_before_schedule && available_s < 2) return;
        for (;; ++next_entry) {
            const Turn& turn = entry_turns[next_entry % entry_turns.size()];
            if (!turn.is_piece() || turn.length_s <= available_s) break;
            reached.insert(is_before_schedule ? "a piece gives way to the schedule" : "a piece gives way to closing");
        }
        const Turn& turn = entry_turns[next_entry++ % entry_turns.size()];
        if (turn.is_piece() && turn.look == live.look) reached.insert("a piece follows itself");
        begin(turn);
    }

    /// The seconds since this evening's opening.
    int time = -5;
    bool is_new_evening = true;
    bool is_playing = true;
    Turn live{"scene"};
    int position_s = 0;
    bool is_clock_paused = false;
    std::optional<Turn> current;
    int done_s = 0;
    bool is_hurried = false;
    std::size_t next_entry = 0;
    int done_to = -1;
    std::set<std::string_view> reached;
};

class TimedRun {
public:
    explicit TimedRun(unsigned seed) : random_(seed) {
        engine_.pieces = {{"piece", 30}, {"big piece", 40}, {"rare piece", 30}, {"cued piece", 20}};
        engine_.playlist = {
            .entries = {cut_to("a", 25), cut_to("piece"), cut_to("piece"), cut_to("b", 10)},
            .calendar = {.hours = show::Hours{clock_at(20), clock_at(20, 10)}},
            .schedule = {every_minutes(2, cut_to("big piece")), once_at(clock_at(20, 3, 50), cut_to("rare piece")),
                         once_at(clock_at(20, 5), cut_to("talk", 50)),
                         once_at(clock_at(20, 6, 40), cut_to("rare piece")),
                         once_at(clock_at(20, 9, 30), cut_to("rare piece"))}};
        engine_.cues.cues = {cue_on("/piece", cut_to("cued piece")), cue_on("/look", cut_to("c", 15))};
        engine_.is_wall_clock_running = true;
        engine_.wall_clock = std::chrono::seconds(opening_s + model_.time);
        engine_.start({.has_playlist_flag = true});
    }

    std::string_view step() {
        using Step = std::pair<std::string_view, void (TimedRun::*)()>;
        static constexpr auto steps = std::to_array<Step>({{"wait", &TimedRun::wait},
                                                           {"wait", &TimedRun::wait},
                                                           {"wait", &TimedRun::wait},
                                                           {"seek", &TimedRun::seek},
                                                           {"pause the clock", &TimedRun::pause_clock},
                                                           {"play", &TimedRun::play},
                                                           {"playlist", &TimedRun::command_playlist},
                                                           {"restart", &TimedRun::restart}});
        const auto& [name, run] = model_.is_open() ? steps[pick(steps.size())] : Step{"day", &TimedRun::pass_the_day};
        const std::string_view taken = name;
        (this->*run)();
        settle();
        return taken;
    }

    /// Empty if the show and the model have agreed at each second.
    [[nodiscard]] std::string difference() const { return difference_; }
    [[nodiscard]] const std::set<std::string_view>& reached() const { return model_.reached; }

private:
    int pick(std::size_t count) { return static_cast<int>(random_() % count); }

    void settle() {
        model_.run();
        engine_.settle();
        // A look that nobody has seen is never blamed for a crash, which the other model covers.
        engine_.show().note_frame({engine_.now(), false}, FakeEngine::red_ms);
        engine_.save();
        if (difference_.empty()) compare();
    }

    void compare() {
        const auto text = [](std::string_view look, double position_s, bool is_off, std::string_view next) {
            return fmt::format("{} at {:.2f}, off {}, counting down to {}", look,
                               look.contains("piece") ? std::abs(position_s) : 0, is_off, next);
        };
        const show::Leg leg = engine_.show().switcher().newest_leg(engine_.now());
        const show::PlaylistStatus status = engine_.show().playlist().status();
        const auto next = model_.is_playing && model_.is_open() ? model_.next_scheduled() : std::nullopt;
        const bool is_tonight = status.scheduled && status.scheduled->in_s < closes_after_s && !status.is_off;
        const std::string found =
            text(leg.look->id, leg.clock.seconds_at(engine_.now()), status.is_off,
                 is_tonight ? std::to_string(model_.time + std::lround(status.scheduled->in_s)) : "");
        const std::string expected = text(engine_.id_of(std::string(model_.live.look)), model_.position_s,
                                          !model_.is_open(), next ? std::to_string(next->at) : "");
        if (found != expected)
            difference_ = fmt::format("{} s after the opening\nfound    {}\nexpected {}", model_.time, found, expected);
    }

    void wait() {
        for (int seconds = 1 + pick(30); seconds > 0; --seconds) {
            // What is due on the second is taken at this tick, with a delay.
            engine_.skip(875ms);
            engine_.settle();
            engine_.skip(125ms);
            model_.pass(1);
            settle();
        }
    }

    void pass_the_day() {
        if (model_.time < 0) {
            wait();
            return;
        }
        const int seconds = show::day_s - 1 - pick(5) - model_.time;
        engine_.skip(std::chrono::seconds(seconds));
        model_.pass(seconds);
        model_.time -= show::day_s;
        model_.is_new_evening = true;
    }

    void seek() {
        model_.position_s = pick(45);
        engine_.show().seek(live_side, model_.position_s);
    }

    void pause_clock() {
        model_.is_clock_paused = pick(3) == 0;
        engine_.show().set_paused(live_side, model_.is_clock_paused);
    }

    void play() {
        const int kind = pick(3);
        if (kind == 0) {
            engine_.press("/look");
            model_.play(cued_look);
        } else if (kind == 1) {
            engine_.show().play(cut_to("cued piece"), [](const Result<>& played) { REQUIRE(played); });
            model_.play(cued_piece);
        } else if (engine_.press("/piece"); model_.time + cued_piece.length_s > closes_after_s) {
            model_.reached.insert("a cue's piece gives way to closing");
        } else if (model_.would_cut(cued_piece)) {
            model_.reached.insert("a cue's piece gives way to the schedule");
        } else {
            model_.play(cued_piece);
        }
    }

    void command_playlist() {
        show::PlaylistRunner& playlist = engine_.show().playlist();
        const int kind = pick(6);
        if (kind == 0) {
            playlist.pause(show::Initiator::by_operator);
            model_.is_playing = model_.is_hurried = false;
        } else if (kind == 1) {
            REQUIRE(playlist.next(show::Initiator::by_operator));
            model_.is_playing = model_.is_hurried = true;
            model_.done_to = model_.time;
        } else {
            REQUIRE(playlist.resume(show::Initiator::by_operator));
            if (std::exchange(model_.is_playing, true)) return;
            // A cue's look that is no piece gives way, as does anything that came on during the pause.
            model_.is_hurried = !model_.is_current_live() || model_.live.look == cued_look.look;
        }
    }

    void restart() {
        // These are left to the tests of their own.
        if (model_.is_hurried || !model_.is_current_live()) return;
        const bool is_cold = pick(3) == 0;
        // The engine saves the playlist's place every 15 s, and as it stops.
        if (is_cold || model_.done_to > model_.current.value_or(Turn{}).at) engine_.save(true);
        const int down_s = pick(2) == 0 ? pick(3) : pick(50);
        engine_.skip(std::chrono::seconds(down_s));
        if (is_cold) {
            start_cold(down_s);
        } else {
            engine_.start({.kind = pick(2) == 0 ? show::StartKind::after_kill : show::StartKind::after_crash});
            model_.pass(down_s);
        }
        if (!model_.live.is_piece()) return;
        const bool is_over = model_.position_s >= model_.live.length_s;
        model_.reached.insert(is_over ? "a piece ends while the engine is down" : "a piece outlasts a restart");
    }

    void start_cold(int down_s) {
        engine_.start({.has_playlist_flag = true});
        model_.time += down_s;
        model_.is_playing = true;
        model_.is_clock_paused = false;
        if (model_.live.at >= 0) model_.done_s = model_.time - model_.live.at;
        model_.position_s = std::min(model_.done_s, model_.live.length_s);
    }

    static constexpr std::array live_side{show::Side::live};

    std::mt19937 random_;
    FakeEngine engine_;
    TimedModel model_;
    std::string difference_;
};

TEST_CASE("Through many random evenings of pieces, seeks, pauses and restarts, live is what a plain model says") {
    TimedRun run(random_run_seed());
    take_random_steps(run, 20'000);
    CAPTURE(run.reached());
    CHECK(run.reached().size() == 9);
}

}  // namespace
}  // namespace limn::test
