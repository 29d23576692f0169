#include <catch2/catch_approx.hpp>

#include "engine/desk/rollback_guard.hpp"
#include "engine/desk/switcher.hpp"
#include "render/plan.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using Catch::Approx;
using engine::RollbackGuard;
using engine::Side;
using engine::Switcher;
using enum Switcher::Phase;
using enum Switcher::Quantize;

/// Live has played from time 0 at 120 bpm, so a bar lasts 2 s. Design has another look.
struct TwoLooks {
    TwoLooks() {
        deck.leg(Side::live).clock.restate_tempo(120);
        deck.leg(Side::live).clock.set_speed(0s, 1);
        deck.leg(Side::design).plan = second;
    }

    [[nodiscard]] auto plan(Side side) const { return deck.leg(side).plan; }

    std::shared_ptr<const render::Plan> first = std::make_shared<render::Plan>();
    std::shared_ptr<const render::Plan> second = std::make_shared<render::Plan>();
    Switcher deck{true, {.plan = first}};
};

TEST_CASE_METHOD(TwoLooks, "A promote waits for the bar, fades, and leaves design as it was") {
    must(deck.promote(500ms, 1s, bar));
    CHECK(deck.phase(1999ms) == pending);
    CHECK(deck.phase(2s) == ramping);
    CHECK(must(deck.transition()).mix(1s) == 0);
    CHECK(must(deck.transition()).mix(2250ms) == 0.25);
    CHECK(!deck.advance(2999ms));
    CHECK(plan(Side::live) == first);
    CHECK(deck.advance(3s));
    CHECK(deck.phase(3s) == idle);
    CHECK((plan(Side::live) == second && plan(Side::design) == second));
    CHECK(deck.leg(Side::live).id != deck.leg(Side::design).id);
}

TEST_CASE_METHOD(TwoLooks, "What is promoted is design as it was at the call") {
    must(deck.promote(500ms, 0s, bar));
    deck.leg(Side::design).plan = first;
    deck.leg(Side::design).knobs = std::make_shared<Knobs>(Knobs{.sliders = {{"late", 1}}});
    REQUIRE(deck.advance(2s));
    CHECK(plan(Side::live) == second);
    CHECK(deck.leg(Side::live).knobs->sliders.empty());
}

TEST_CASE_METHOD(TwoLooks, "A pending promote can be replaced or pulled, and a fade cannot") {
    must(deck.promote(500ms, 1s, bar));
    must(deck.promote(600ms, 5s, bar));
    CHECK(must(deck.transition()).fade == 5s);
    must(deck.pull(700ms));
    CHECK(deck.phase(2s) == idle);
    CHECK(plan(Side::design) == first);

    must(deck.promote(3s, 1s, now));
    CHECK_THAT(error_of(deck.promote(3250ms, 0s, now)), ContainsSubstring("750 ms"));
    CHECK(!deck.pull(3500ms));
    CHECK(must(deck.transition()).start == 3s);
}

TEST_CASE_METHOD(TwoLooks, "A pending promote follows live's clock") {
    must(deck.promote(500ms, 0s, bar));
    deck.leg(Side::live).clock.set_speed(1s, 0);
    deck.retime(1s);
    CHECK(deck.phase(24h) == pending);
    deck.leg(Side::live).clock.set_speed(10s, 2);
    deck.retime(10s);
    CHECK(must(deck.transition()).start == 10500ms);
}

TEST_CASE_METHOD(TwoLooks, "Live goes back once, and only while the look before is kept") {
    CHECK(!deck.roll_back());
    must(deck.promote(1s, 0s, now));
    REQUIRE(deck.advance(1s));
    must(deck.promote(1s, 0s, now));
    REQUIRE(deck.advance(1s));
    CHECK(deck.roll_back());
    CHECK((plan(Side::live) == first && plan(Side::design) == second));
    CHECK(!deck.roll_back());

    must(deck.promote(2s, 0s, now));
    REQUIRE(deck.advance(2s));
    deck.forget_previous();
    CHECK(!deck.roll_back());
    CHECK(first.use_count() == 1);
}

TEST_CASE("One leg is both sides, and an empty leg goes nowhere") {
    Switcher single(false, {});
    CHECK(&single.leg(Side::design) == &single.leg(Side::live));
    Switcher empty(true, {});
    CHECK(!empty.promote(0s, 0s, now));
    CHECK(!empty.pull(0s));
}

TEST_CASE("Tempo and speed bend a clock, and never make it jump") {
    engine::ShowClock clock;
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

}  // namespace
}  // namespace limn::test
