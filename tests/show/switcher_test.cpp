#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "tests/show/fake_engine.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using Catch::Approx;
using show::Quantize;
using show::RollbackGuard;
using show::Side;
using Phase = show::Switcher::Phase;

constexpr std::size_t speed_master = 1;

/// Live has played from time 0 at 120 bpm, so a bar lasts 2 s. Design has another look.
struct TwoLooks {
    TwoLooks() {
        REQUIRE(switcher.take(0s, {.cause = show::Take::Cause::start, .look = first}));
        REQUIRE(switcher.advance(0s));
        switcher.set_design(0s, second);
    }

    Result<> promote(Instant now, std::chrono::nanoseconds fade, Quantize quantize) {
        return switcher.take(now, switcher.promotion(fade, quantize));
    }

    [[nodiscard]] show::LookPtr look(Side side) const { return switcher.leg(side).look; }
    [[nodiscard]] show::Fade fade() const { return switcher.transition().value_or(show::Transition{}).fade; }

    show::LookPtr first = loaded(frozen_look("first"));
    show::LookPtr second = loaded(frozen_look("second"));
    show::Switcher switcher{true, {}};
};

TEST_CASE_METHOD(TwoLooks, "A promote waits for the bar, fades, and leaves design as it was") {
    REQUIRE(promote(500ms, 1s, Quantize::bar));
    CHECK(switcher.phase(1999ms) == Phase::pending);
    CHECK(switcher.phase(2s) == Phase::ramping);
    CHECK(fade().at(1s) == 0);
    CHECK(fade().at(2250ms) == 0.25);
    CHECK(!switcher.advance(2999ms));
    CHECK(look(Side::live) == first);
    CHECK(switcher.advance(3s));
    CHECK(switcher.phase(3s) == Phase::idle);
    CHECK((look(Side::live) == second && look(Side::design) == second));
    CHECK(switcher.leg(Side::live).id != switcher.leg(Side::design).id);
}

TEST_CASE_METHOD(TwoLooks, "What is promoted is design as it was at the call") {
    REQUIRE(promote(500ms, 0s, Quantize::bar));
    switcher.set_design(1s, first);
    switcher.change_knobs(1s, Side::design, [](Knobs& knobs) { knobs.sliders["late"] = 1; });
    REQUIRE(switcher.advance(2s));
    CHECK(look(Side::live) == second);
    CHECK(switcher.leg(Side::live).knobs->sliders.empty());
}

TEST_CASE_METHOD(TwoLooks, "A pending promote can be replaced or pulled, and a fade cannot") {
    switcher.set_master(0s, Side::design, 0, 0.5);
    REQUIRE(promote(500ms, 1s, Quantize::bar));
    REQUIRE(promote(600ms, 5s, Quantize::bar));
    CHECK(fade().length == 5s);
    CHECK(switcher.newest_leg(600ms).knobs->masters.brightness == 0.5);
    REQUIRE(switcher.pull(700ms));
    CHECK(switcher.phase(2s) == Phase::idle);
    CHECK(look(Side::design) == first);

    REQUIRE(promote(3s, 1s, Quantize::now));
    const Result<> refused = promote(3250ms, 0s, Quantize::now);
    CHECK((!refused && refused.error().code == Code::fade_in_progress && refused.error().message.contains("750 ms")));
    CHECK(!switcher.pull(3500ms));
    CHECK(fade().start == 3s);
}

TEST_CASE_METHOD(TwoLooks, "A pending promote follows live's clock, and is taken at once if that stops") {
    REQUIRE(promote(500ms, 0s, Quantize::bar));
    switcher.set_master(1s, Side::live, speed_master, 2);
    CHECK(fade().start == 1500ms);
    switcher.set_master(1100ms, Side::live, speed_master, 0);
    CHECK(switcher.advance(1100ms));
    REQUIRE(promote(1200ms, 0s, Quantize::bar));
    CHECK(switcher.advance(1200ms));
}

TEST_CASE_METHOD(TwoLooks, "A saved look hurries a fade to its end with no jump, and then follows it") {
    REQUIRE(promote(0s, 10s, Quantize::now));
    REQUIRE(switcher.take(5s, {.sequence = switcher.next_sequence(), .look = first}));
    CHECK(fade().at(5s) == Approx(0.5));
    REQUIRE(switcher.advance(5200ms));
    CHECK(look(Side::live) == second);
    REQUIRE(switcher.advance(5200ms));
    CHECK(look(Side::live) == first);
}

TEST_CASE_METHOD(TwoLooks, "Live goes back once, to the last proven look, and then lets go of it") {
    show::RestartPoints points;
    points.restore({}, true);
    CHECK(!points.roll_back());
    CHECK(points.note_arrival(switcher.leg(Side::live)));
    CHECK(!points.note_arrival(switcher.leg(Side::design)));
    CHECK(points.roll_back().value_or(show::Leg{}).look == first);
    CHECK(!points.roll_back());

    const long holders = second.use_count();
    CHECK(points.note_arrival(switcher.leg(Side::design)));
    points.note_proven(first);
    CHECK(!points.roll_back());
    CHECK(second.use_count() == holders);
}

TEST_CASE("One leg is both sides, and an empty leg cannot be pulled") {
    const show::Switcher single(false, {});
    CHECK(&single.leg(Side::design) == &single.leg(Side::live));
    CHECK(!show::Switcher(true, {}).pull(0s));
}

TEST_CASE("Tempo and speed bend a clock, and never make it jump") {
    show::ShowClock clock;
    clock.restate_tempo(120);
    clock.set_speed(0s, 1);
    clock.set_tempo(1500ms, 60);
    CHECK(clock.at(1500ms).beats() == Approx(3));
    clock.set_speed(2500ms, 4);
    CHECK(clock.at(2500ms).beats() == Approx(4));
    CHECK(clock.at(3s).seconds == Approx(4.5));
    clock.resync(2750ms);
    CHECK(clock.at(2750ms).beats() == Approx(4));
    CHECK(clock.next_bar(2750ms) == 2750ms);
    CHECK(clock.next_bar(3s) == 3750ms);
}

TEST_CASE("Probation fails a look only for a whole slow second that the look before did not have") {
    const auto verdict = [](double before_ms, const std::function<double(int frame)>& gpu_ms) {
        RollbackGuard probation;
        for (int frame = 0; frame < 3; ++frame)
            CHECK(probation.observe(0s, before_ms, 14) == RollbackGuard::Verdict::none);
        probation.compare_with_recent_frames();
        probation.begin(0s);
        for (int frame = 0; frame < 500; ++frame) {
            const auto found = probation.observe(frame * 20ms, gpu_ms(frame), 14);
            if (found != RollbackGuard::Verdict::none) return std::pair(found, frame);
        }
        return std::pair(RollbackGuard::Verdict::none, 0);
    };
    using enum RollbackGuard::Verdict;
    CHECK(verdict(5, [](int) { return 5; }) == std::pair(passed, 100));
    CHECK(verdict(5, [](int) { return 20; }) == std::pair(failed, 49));
    CHECK(verdict(20, [](int) { return 20; }) == std::pair(passed, 100));
    CHECK(verdict(5, [](int frame) { return frame % 40 == 0 ? 5 : 20; }) == std::pair(passed, 120));
    CHECK(verdict(5, [](int frame) { return frame < 90 ? 5 : 20; }) == std::pair(failed, 139));
}

TEST_CASE_METHOD(TwoLooks, "A piece that waits for the bar keeps its sound's lead when the bar line moves") {
    switcher.set_sound_lead(500ms);
    switcher.set_design(0s, loaded(frozen_piece("piece", 30, true)));
    REQUIRE(promote(100ms, 0s, Quantize::bar));
    REQUIRE(fade().start == 2s);
    SECTION("A bar line that comes too soon is passed over") {
        switcher.change_beat(1s, Side::live, [](show::ShowClock& clock) { clock.set_tempo(1s, 300); });
        CHECK(in_seconds(fade().start) == Approx(2.2));
    }
    SECTION("A start that is due within the lead stays") {
        switcher.change_beat(1800ms, Side::live, [](show::ShowClock& clock) { clock.set_tempo(1800ms, 121); });
        CHECK(fade().start == 2s);
    }
    CHECK(switcher.newest_leg(1900ms).clock.seconds_at(fade().start) == 0);
}

}  // namespace
}  // namespace limn::test
