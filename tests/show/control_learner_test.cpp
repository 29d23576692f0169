#include "show/control_learner.hpp"

#include <catch2/catch_test_macros.hpp>

namespace limn::test {
namespace {

using namespace std::chrono_literals;

struct Learning {
    /// Sends a value after a pause, and says whether the show gets it.
    bool passes(const Control& control, double value, std::chrono::milliseconds pause = 10ms) {
        learner.tick(now += pause);
        return learner.admits({control, {value}}, now);
    }

    const Control fader{.kind = Control::Kind::cc, .number = 7, .channel = 1};
    const Control pad{.kind = Control::Kind::note, .number = 36, .channel = 1};
    const Control sensor{.kind = Control::Kind::osc, .address = "/sensor"};
    show::ControlLearner learner;
    Instant now = 1000s;
};

TEST_CASE_METHOD(Learning, "a learnt fader is kept from the show until learning has ended and it has rested") {
    learner.arm(1, now);
    CHECK_FALSE(passes(fader, 0.2));
    CHECK_FALSE(passes(fader, 0.3, 20s));
    learner.end(2, now);
    CHECK_FALSE(passes(fader, 0.4, 20s));
    learner.end(1, now);
    CHECK_FALSE(passes(fader, 0.5));
    CHECK(passes(fader, 0, 500ms));
    CHECK_FALSE(learner.status().is_button);
}

TEST_CASE_METHOD(Learning, "a wait lets an earlier note end, and ends by itself") {
    CHECK(passes(pad, 1));
    learner.arm(1, now);
    CHECK(passes(pad, 0));
    CHECK_FALSE(passes(sensor, 1, 59s));
    CHECK(passes(sensor, 1, 2s));
    CHECK_FALSE(learner.status().is_waiting);
    CHECK_FALSE(learner.status().learnt.has_value());
}

TEST_CASE_METHOD(Learning, "a stream plays on through a wait, and if it is chosen comes back after learning") {
    for (int step = 0; step < 30; ++step) CHECK(passes(fader, 0.5, 100ms));
    learner.arm(1, now);
    CHECK(passes(fader, 0.6));
    CHECK(learner.status().offered == std::vector{fader});
    CHECK_FALSE(learner.choose(2, fader));
    CHECK(learner.choose(1, fader));
    CHECK_FALSE(passes(fader, 0.7));

    learner.end(1, now);
    int held = 0;
    for (int step = 1; step <= 40; ++step) held += passes(fader, step / 40.0, 100ms) ? 0 : 1;
    CHECK(held == 29);
}

}  // namespace
}  // namespace limn::test
