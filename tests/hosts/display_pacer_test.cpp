#include "hosts/window/display_pacer.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <deque>
#include <map>
#include <vector>

namespace limn::test {
namespace {

using namespace std::chrono_literals;

/// A display with three images: one on the screen, and up to two that wait for a refresh each.
struct QueuedDisplay {
    /// What it claims, and what it does.
    double hz = 60;
    double real_hz = hz;
    Instant next_refresh{};
    bool is_on = true;
    /// It keeps the thread waiting even without vsync.
    bool always_blocks = false;
    /// How long its present waits for the GPU.
    std::chrono::nanoseconds gpu_time{};
    /// How long its present takes on a busy CPU.
    std::chrono::nanoseconds cpu_time{};

    bool has_vsync = true;
    bool is_left_out = false;
    std::deque<int> queue;
    std::map<int, Instant> shown;
    /// The refreshes that had no new frame.
    int repeats = 0;

    void advance_to(Instant now) {
        for (; next_refresh <= now; next_refresh += from_seconds(1 / real_hz)) {
            repeats += queue.empty() ? 1 : 0;
            if (queue.empty()) continue;
            shown[queue.front()] = next_refresh;
            queue.pop_front();
        }
    }
};

/// The render thread, on a stepped clock.
struct PacedWall {
    std::vector<QueuedDisplay> displays;
    hosts::DisplayPacer pacer;
    Instant now{};
    int frames = 0;
    std::chrono::nanoseconds draw_time = 2ms;

    /// Counts afresh, and gives the number of frames.
    int play(std::chrono::nanoseconds span) {
        for (QueuedDisplay& display : displays) {
            display.shown.clear();
            display.repeats = 0;
        }
        const int before = frames;
        for (const Instant end = now + span; now < end; ++frames) frame();
        return frames - before;
    }

    void pass(std::chrono::nanoseconds span) {
        now += span;
        for (QueuedDisplay& display : displays) display.advance_to(now);
    }

    void frame() {
        struct Taken {
            std::size_t slot;
            std::chrono::nanoseconds waited;
            bool excludes_gpu;
        };
        std::vector<Taken> taken;
        for (std::size_t slot = 0; slot < displays.size(); ++slot) {
            QueuedDisplay& display = displays[slot];
            const auto turn = pacer.turn(slot, from_seconds(1 / display.hz), now);
            display.is_left_out = turn.is_left_out;
            if (!turn.is_offered) continue;
            pass(std::max(turn.not_before - now, 0ns));
            display.has_vsync = turn.has_vsync;
            if (!display.has_vsync && !display.always_blocks) display.queue.clear();
            const Instant began = now;
            // wgpu gives up after a second.
            if (display.is_on && display.queue.size() == 2) pass(std::min<Instant>(display.next_refresh - now, 1s));
            if (display.is_on && display.queue.size() < 2) {
                taken.push_back({slot, now - began, turn.excludes_gpu});
            } else {
                pacer.note(slot, false, now - began, now);
            }
        }
        pass(draw_time);
        for (const auto& [slot, waited, excludes_gpu] : taken) {
            pass(displays[slot].gpu_time + displays[slot].cpu_time);
            displays[slot].queue.push_back(frames);
            pacer.note(slot, true, waited + displays[slot].cpu_time + (excludes_gpu ? 0ns : displays[slot].gpu_time),
                       now);
        }
    }
};

TEST_CASE("Displays of one rate all show every frame with vsync, also while one goes and comes") {
    PacedWall wall{{{.hz = 60}, {.hz = 60, .next_refresh = 1ms}, {.hz = 60, .next_refresh = 9ms}}};
    wall.play(3s);
    for (const bool is_on : {false, true}) {
        wall.displays[0].is_on = is_on;
        wall.play(3s);
        CHECK(wall.displays[1].repeats == 0);
        CHECK(wall.displays[2].repeats == 0);
    }
    CHECK(std::ranges::all_of(wall.displays, &QueuedDisplay::has_vsync));
}

TEST_CASE("A display that joins late comes to show each frame in the same refresh as the others") {
    PacedWall wall{{{.hz = 60}, {.hz = 60, .is_on = false}}};
    wall.play(2s);
    wall.displays[1].is_on = true;
    wall.play(300ms);
    const int early = wall.displays[0].shown.rbegin()->first;
    CHECK(wall.displays[1].shown.at(early) < wall.displays[0].shown.at(early));
    wall.play(1s);
    CHECK(wall.displays[0].repeats == 0);
    CHECK(wall.play(1s) >= 60);
    CHECK(wall.displays[1].shown == wall.displays[0].shown);
}

TEST_CASE("A slower display gets the frames that it can show, and sets the pace once it is alone") {
    for (const double hz : {24.0, 30.0, 50.0}) {
        INFO(hz);
        PacedWall wall{{{.hz = hz, .next_refresh = 5ms}, {.hz = 60}}};
        wall.play(2s);
        wall.play(60s);
        CHECK(wall.displays[1].repeats == 0);
        CHECK(wall.displays[0].repeats < hz * 60 / 200);
        CHECK(wall.displays[0].has_vsync);
        CHECK(wall.pacer.period() == from_seconds(1 / 60.0));

        wall.displays[1].is_on = false;
        wall.play(1s);
        CHECK(wall.play(10s) <= (10 * hz) + 1);
        CHECK(wall.displays[0].repeats == 0);
        CHECK(wall.pacer.period() == from_seconds(1 / hz));
    }
}

TEST_CASE("A display that stalls loses vsync, and has it back when it has recovered") {
    for (const double real_hz : {0.01, 1.0, 30.0}) {
        INFO(real_hz);
        PacedWall wall{{{.hz = 60}, {.hz = 60}}};
        wall.play(2s);
        wall.displays[0].real_hz = real_hz;
        wall.play(3s);
        wall.play(5s);
        CHECK(!wall.displays[0].has_vsync);
        CHECK(wall.displays[1].repeats == 0);
        // Tries become rare.
        wall.play(600s);
        CHECK(wall.displays[1].repeats < 600 * 60 / 50);

        wall.displays[0].real_hz = 60;
        wall.play(450s);
        wall.play(1s);
        CHECK(wall.displays[0].has_vsync);
        CHECK(wall.displays[0].repeats == 0);
    }
}

TEST_CASE("A display that stalls even without vsync is left out") {
    PacedWall wall{{{.hz = 60, .real_hz = 1, .always_blocks = true}, {.hz = 60}}};
    wall.play(8s);
    wall.play(10s);
    CHECK(wall.displays[0].shown.empty());
    CHECK(wall.displays[0].is_left_out);
    CHECK(wall.displays[1].repeats == 0);
    wall.displays[0].real_hz = 60;
    wall.play(20s);
    CHECK(!wall.displays[0].is_left_out);
}

TEST_CASE("A display does not serve the penalty of the one before it") {
    PacedWall wall{{{.hz = 60, .real_hz = 1, .always_blocks = true}, {.hz = 60}}};
    wall.play(8s);
    REQUIRE(wall.displays[0].is_left_out);
    wall.displays[0] = {.hz = 60, .next_refresh = wall.now};
    wall.pacer.forget(0);
    wall.play(100ms);
    CHECK(!wall.displays[0].shown.empty());
    CHECK(wall.displays[0].has_vsync);
}

TEST_CASE("Two displays that stall at once are both left out") {
    const QueuedDisplay asleep{.hz = 60, .real_hz = 0.01, .always_blocks = true};
    PacedWall wall{{{.hz = 60}, {.hz = 60}, {.hz = 60}}};
    wall.displays[0] = wall.displays[1] = asleep;
    wall.play(15s);
    CHECK(wall.displays[0].is_left_out);
    CHECK(wall.displays[1].is_left_out);
    CHECK(!wall.displays[2].is_left_out);
}

TEST_CASE("No display is left out because the CPU is busy") {
    for (const auto slow : {120ms, 400ms, 2000ms}) {
        INFO(slow.count());
        PacedWall every_present{{{.cpu_time = slow}, {.cpu_time = slow}, {.cpu_time = slow}}};
        PacedWall one_present{.displays = {{.cpu_time = slow}, {}}, .draw_time = slow / 2};
        for (PacedWall* wall : {&every_present, &one_present}) {
            for (int frame = 0; frame < 200; ++frame) {
                wall->frame();
                REQUIRE(std::ranges::none_of(wall->displays, &QueuedDisplay::is_left_out));
            }
        }
    }
}

TEST_CASE("No display is blamed for a slow GPU, nor one that has no other to hold up") {
    PacedWall heavy{{{.hz = 60, .gpu_time = 300ms}, {.hz = 60}}};
    PacedWall alone{{{.hz = 60, .real_hz = 1}}};
    for (int second = 0; second < 20; ++second) {
        heavy.play(1s);
        alone.play(1s);
        REQUIRE(heavy.displays[0].has_vsync);
        REQUIRE(alone.displays[0].has_vsync);
    }
}

TEST_CASE("An output that has been removed no longer sets the pace") {
    PacedWall wall{{{.hz = 30}, {.hz = 60}}};
    wall.play(1s);
    wall.displays.pop_back();
    wall.play(1s);
    CHECK(wall.pacer.period() == from_seconds(1 / 30.0));
}

}  // namespace
}  // namespace limn::test
