#include "pjlink/power_policy.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <utility>

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using pjlink::Power;

/// A policy, and a projector that takes half a minute to warm up or cool down.
struct PoweredRig {
    pjlink::PollResult answer(const pjlink::Poll& poll) {
        using enum pjlink::PollResult::Command;
        ++polls;
        if (is_silent || (sleeps_in_standby && power == Power::off)) return {{.problem = pjlink::Fault{"silent"}}};
        pjlink::PollResult result{{.power = power}};
        if (!poll.switch_on || power != (*poll.switch_on ? Power::off : Power::on)) return result;
        ++commands;
        result.command = is_refusing ? refused : accepted;
        if (!is_refusing) press(*poll.switch_on);
        return result;
    }

    void press(bool is_on) {
        power = is_on ? Power::warming : Power::cooling;
        settles_at = now + 30s;
    }

    void pass(std::chrono::seconds span) {
        for (const Instant end = now + span; now < end; now += 500ms) {
            if (now >= settles_at && power == Power::warming) power = Power::on;
            if (now >= settles_at && power == Power::cooling) power = Power::off;
            if (const auto poll = policy.next_poll(now)) policy.finish_poll(answer(*poll), now);
        }
    }

    /// The power a minute after the hours have become this.
    Power after_hours(std::optional<bool> is_lit) {
        policy.set_hours(is_lit);
        pass(1min);
        return power;
    }

    void restart() { policy.restore(std::exchange(policy, {}).memory()); }

    pjlink::PowerPolicy policy;
    Instant now{};
    Instant settles_at{};
    Power power = Power::off;
    bool is_silent = false;
    bool sleeps_in_standby = false;
    bool is_refusing = false;
    int polls = 0;
    int commands = 0;
};

TEST_CASE_METHOD(PoweredRig, "Power: each evening takes one command to open and one to close") {
    CHECK(after_hours(false) == Power::off);
    for (int evening = 1; evening <= 3; ++evening) {
        CHECK(after_hours(true) == Power::on);
        pass(1h);
        CHECK(after_hours(false) == Power::off);
        pass(1h);
        CHECK(commands == 2 * evening);
    }
    CHECK_FALSE(policy.switching_to());
}

TEST_CASE_METHOD(PoweredRig, "Power: with no hours it only reports, every ten seconds") {
    press(true);
    CHECK(after_hours(std::nullopt) == Power::on);
    polls = 0;
    pass(10min);
    CHECK(polls == 60);
    CHECK(policy.status().power == Power::on);
    CHECK(commands == 0);
}

TEST_CASE_METHOD(PoweredRig, "Power: it tries through cooling, refusals and silence") {
    press(false);
    is_refusing = true;
    CHECK(after_hours(true) == Power::off);
    CHECK(policy.switching_to() == true);
    pass(1h);
    CHECK(commands <= 66);
    CHECK(must(policy.status().problem).message == "does not switch on");
    is_refusing = false;
    pass(2min);
    CHECK(power == Power::on);
    CHECK_FALSE(policy.status().problem);

    is_silent = true;
    policy.set_hours(false);
    pass(3h);
    is_silent = false;
    pass(1min);
    CHECK(power == Power::off);
}

TEST_CASE_METHOD(PoweredRig, "Power: a closing during the warm-up waits for it") {
    policy.set_hours(true);
    pass(5s);
    policy.set_hours(false);
    pass(2min);
    CHECK(power == Power::off);
    CHECK(commands == 2);
}

TEST_CASE_METHOD(PoweredRig, "Power: a projector that loses its mains in the evening is switched on again") {
    REQUIRE(after_hours(true) == Power::on);
    is_silent = true;
    power = Power::off;
    pass(20min);
    CHECK(policy.status().problem);
    is_silent = false;
    pass(1min);
    CHECK(power == Power::on);
}

TEST_CASE_METHOD(PoweredRig, "Power: one missed poll is not shown, and a second is") {
    pass(1s);
    is_silent = true;
    while (polls < 2) pass(1s);
    CHECK((policy.status().power == Power::off && !policy.status().problem));
    pass(2s);
    CHECK((!policy.status().power && policy.status().problem));
}

TEST_CASE_METHOD(PoweredRig, "Power: one that is switched on by day stays on until the next closing") {
    after_hours(true);
    SECTION("after a closing") {
        after_hours(false);
    }
    SECTION("after a closing at which it left the network") {
        sleeps_in_standby = true;
        after_hours(false);
    }
    SECTION("after the playlist was stopped, and started by day") {
        after_hours(std::nullopt);
        CHECK(after_hours(false) == Power::on);
    }
    press(true);
    pass(1h);
    restart();
    pass(1h);
    CHECK(power == Power::on);
    after_hours(true);
    CHECK(after_hours(false) == Power::off);
}

TEST_CASE_METHOD(PoweredRig, "Power: a wall that is lit by day lights the projector, and leaves it as it was found") {
    const bool was_on = GENERATE(false, true);
    if (was_on) press(true);
    after_hours(false);
    for (int minute = 0; minute < 3; ++minute) {
        policy.set_hours(true, true);
        pass(1min);
    }
    CHECK(power == Power::on);
    CHECK(after_hours(false) == (was_on ? Power::on : Power::off));
}

TEST_CASE_METHOD(PoweredRig, "Power: an operator's off holds through a restart, until the next opening") {
    after_hours(true);
    policy.request(false, now);
    pass(1h);
    restart();
    CHECK(after_hours(true) == Power::off);
    after_hours(false);
    CHECK(after_hours(true) == Power::on);
}

TEST_CASE_METHOD(PoweredRig, "Power: an operator's on in the evening brings the hours back") {
    after_hours(true);
    policy.request(false, now);
    pass(5s);
    policy.request(true, now);
    pass(20min);
    CHECK(power == Power::on);
    power = Power::off;
    pass(1min);
    CHECK(power == Power::on);
}

TEST_CASE_METHOD(PoweredRig, "Power: an operator's on overrides a closing that is still being tried") {
    after_hours(true);
    is_refusing = true;
    after_hours(false);
    policy.request(true, now);
    is_refusing = false;
    pass(1h);
    CHECK(power == Power::on);
}

TEST_CASE_METHOD(PoweredRig, "Power: an operator's switch that cannot be delivered is given up") {
    is_silent = true;
    policy.request(true, now);
    pass(11min);
    CHECK_FALSE(policy.switching_to());
    is_silent = false;
    pass(1h);
    CHECK(commands == 0);
}

TEST_CASE_METHOD(PoweredRig, "Power: a restart sends nothing, but acts on a closing that it missed") {
    after_hours(true);
    restart();
    CHECK(after_hours(true) == Power::on);
    CHECK(commands == 1);
    restart();
    CHECK(after_hours(false) == Power::off);
}

TEST_CASE_METHOD(PoweredRig, "Power: a poll that began before a switch does not settle it") {
    policy.set_hours(true);
    const pjlink::Poll first = must(policy.next_poll(now));
    policy.request(false, now);
    CHECK_FALSE(policy.next_poll(now));
    policy.finish_poll({{.power = Power::off}}, now);
    std::ignore = answer(first);
    pass(2min);
    CHECK(power == Power::off);
    CHECK(commands == 2);
}

TEST_CASE_METHOD(PoweredRig, "Power: an override's end leaves on what was lit by hand, also after a restart") {
    const bool is_lit_by_hand = GENERATE(true, false);
    after_hours(false);
    if (is_lit_by_hand) press(true);
    pass(1min);
    policy.set_hours(true, true);
    pass(1min);
    if (GENERATE(true, false)) restart();
    policy.set_hours(true, true);
    pass(1min);
    CHECK(power == Power::on);
    CHECK(after_hours(false) == (is_lit_by_hand ? Power::on : Power::off));
}

}  // namespace
}  // namespace limn::test
