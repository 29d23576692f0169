#include "playout/frame_clock.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

namespace limn::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("Frames that are begun unevenly are timed one whole refresh apart") {
    playout::FrameClock clock(16ms);
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): each run must be the same.
    REQUIRE(clock.shown_at(1s) == 1s);
    for (int frame = 1; frame < 1000; ++frame)
        REQUIRE(clock.shown_at(1s + (frame * 16ms) + ((random() % 11) * 1ms)) == 1s + (frame * 16ms));
}

TEST_CASE("Frame time skips missed refreshes, and never runs away from the clock") {
    playout::FrameClock clock(16ms);
    REQUIRE(clock.shown_at(0ms) == 0ms);
    CHECK(clock.shown_at(50ms) == 48ms);
    Instant last = 48ms;
    for (Instant now = 50ms; now < 10s; now += 5ms) {
        const Instant shown = clock.shown_at(now);
        REQUIRE((shown >= std::exchange(last, shown) && shown % 16ms == 0ms && std::chrono::abs(shown - now) < 16ms));
    }
}

}  // namespace
}  // namespace limn::test
