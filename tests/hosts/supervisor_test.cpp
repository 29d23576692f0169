#include "hosts/supervisor/restart_policy.hpp"
#include "hosts/supervisor/watchdog.hpp"
#include "hosts/window/display_claim.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using show::StartKind;

TEST_CASE("Restarts back off, and every third crash in two minutes takes the look before") {
    hosts::RestartPolicy policy;
    std::vector<std::int64_t> delays_ms;
    for (int death = 1; death <= 9; ++death) {
        const auto restart = policy.after_death(death * 1s, true);
        delays_ms.push_back(restart.delay.count());
        const StartKind third = death == 3 ? StartKind::fall_back : StartKind::last_resort;
        CHECK(restart.kind == (death % 3 == 0 ? third : StartKind::after_crash));
    }
    CHECK(delays_ms == std::vector<std::int64_t>{0, 250, 500, 1000, 2000, 4000, 8000, 10'000, 10'000});
    for (int death = 0; death < 5; ++death)
        CHECK(policy.after_death(10min + (death * 61s), true).kind == StartKind::after_crash);
    CHECK(policy.after_death(1h, true).delay == 0ms);
}

TEST_CASE("No number of kills counts against a look") {
    hosts::RestartPolicy policy;
    for (int death = 1; death <= 9; ++death) CHECK(policy.after_death(death * 1s, false).kind == StartKind::after_kill);
    CHECK(policy.after_death(10s, true).kind == StartKind::after_crash);
}

TEST_CASE("The watchdog hears the control thread and each queue, and blames no look for them") {
    const auto troubles = [](std::size_t stuck) {
        hosts::Watchdog watchdog;
        std::vector<std::string> found;
        for (std::uint64_t tick = 1; tick <= 700; ++tick) {
            hosts::Pulses pulses{tick, tick, tick, tick};
            if (stuck < pulses.size()) pulses[stuck] = 0;
            watchdog.hear_frames(tick);
            watchdog.hear_pulses(pulses);
            const auto trouble = watchdog.wait(100ms);
            if (!trouble) continue;
            CHECK(!trouble->is_in_drawing);
            found.push_back(fmt::format("{} s: {}", tick / 10, trouble->cause));
            if (trouble->is_fatal) break;
        }
        return found;
    };
    CHECK(troubles(0) == std::vector<std::string>{"10 s: hung in its control thread"});
    for (const auto& [worker, name] : {std::pair(1, "show"), std::pair(2, "edit"), std::pair(3, "bulk")}) {
        CHECK(troubles(worker) == std::vector{fmt::format("10 s: has made no progress in its {} queue for 10 s", name),
                                              fmt::format("60 s: hung in its {} queue", name)});
    }
    CHECK(troubles(4).empty());
}

TEST_CASE("The watchdog bears with a slow start and its own sleep, but not with a stall or silence") {
    hosts::Watchdog watchdog;
    const auto after = [&](std::chrono::seconds time, std::optional<std::uint64_t> frames) {
        std::optional<hosts::Watchdog::Trouble> trouble;
        for (auto left = 10 * time.count(); left > 0; --left) {
            if (frames) watchdog.hear_frames(*frames);
            trouble = watchdog.wait(100ms);
        }
        return trouble ? trouble->cause : "fine";
    };
    CHECK(after(59s, 0) == "fine");
    CHECK(after(2s, 0) == "made no first frame");
    CHECK(after(5s, 1) == "fine");
    CHECK(!watchdog.wait(8h));
    CHECK(after(2s, 1) == "stopped making frames");
    CHECK(after(1s, 2) == "fine");
    CHECK(after(4s, std::nullopt) == "stopped answering");
}

TEST_CASE("A show returns to its own display and to no other") {
    using Displays = std::vector<hosts::Display>;
    const Displays both{{1, "Built-in"}, {2, "EPSON"}, {3, "EPSON"}};
    const DisplayName name = hosts::DisplayClaim::name_of(both[1], both);
    hosts::DisplayClaim claim(name);
    CHECK(must(claim.find(both)).id == 2);
    CHECK(!claim.find(Displays{{1, "Built-in"}, {3, "EPSON"}}));
    CHECK(!claim.find(Displays{{1, "Built-in"}, {3, "EPSON"}, {4, "TV"}}));
    CHECK(must(claim.find(Displays{{1, "Built-in"}, {3, "EPSON"}, {5, "EPSON"}})).id == 5);
    CHECK(must(claim.find(Displays{{5, "EPSON"}})).id == 5);

    // As in an engine that is restarted while it is unplugged.
    std::vector<std::string> argv = hosts::EngineArgs{.display = name}.argv();
    hosts::DisplayClaim restarted(must(must(hosts::EngineArgs::take(argv)).display));
    CHECK(!restarted.find(Displays{{1, "Built-in"}, {2, "EPSON"}}));
    CHECK(restarted.find(both));
}

hosts::Display plugged(std::string name, std::string connector) {
    static std::uint32_t last_id = 0;
    return {.id = ++last_id, .name = std::move(name), .connector = std::move(connector)};
}

/// The connector of the display that gets the show.
std::string shown_at(hosts::DisplayClaim& claim, const std::vector<hosts::Display>& displays) {
    return claim.find(displays).value_or(hosts::Display{.connector = "none"}).connector;
}

TEST_CASE("A show follows its projector to another connector, and takes a spare on that one") {
    hosts::DisplayClaim claim({}, "epson");
    CHECK(shown_at(claim, {}) == "none");
    CHECK(shown_at(claim, {plugged("Dell (DP-1)", "DP-1")}) == "none");
    CHECK(shown_at(claim, {plugged("Dell (DP-1)", "DP-1"), plugged("EPSON (DP-2)", "DP-2")}) == "DP-2");
    CHECK(shown_at(claim, {plugged("EPSON (DP-1)", "DP-1"), plugged("Dell (DP-2)", "DP-2")}) == "DP-1");
    CHECK(shown_at(claim, {plugged("Dell (DP-2)", "DP-2"), plugged("BenQ (DP-3)", "DP-3")}) == "none");
    CHECK(shown_at(claim, {plugged("BenQ (DP-1)", "DP-1"), plugged("Dell (DP-2)", "DP-2")}) == "DP-1");

    std::vector<std::string> argv = hosts::EngineArgs{.display = claim.name()}.argv();
    hosts::DisplayClaim restarted(must(must(hosts::EngineArgs::take(argv)).display));
    CHECK(shown_at(restarted, {plugged("BenQ (DP-1)", "DP-1")}) == "DP-1");
    CHECK(shown_at(restarted, {plugged("BenQ (DP-1)", "DP-1"), plugged("EPSON (DP-3)", "DP-3")}) == "DP-3");
}

TEST_CASE("Of two projectors of one model, a show keeps to the one on its connector") {
    hosts::DisplayClaim claim({}, "dp-2");
    CHECK(shown_at(claim, {plugged("EPSON", "DP-1"), plugged("EPSON", "DP-2")}) == "DP-2");
    CHECK(shown_at(claim, {plugged("EPSON", "DP-2")}) == "DP-2");
    CHECK(shown_at(claim, {plugged("EPSON", "DP-1")}) == "none");
    hosts::DisplayClaim restarted(claim.name());
    CHECK(shown_at(restarted, {plugged("EPSON", "DP-1")}) == "none");
    CHECK(shown_at(restarted, {plugged("EPSON", "DP-2"), plugged("EPSON", "DP-1")}) == "DP-2");
}

}  // namespace
}  // namespace limn::test
