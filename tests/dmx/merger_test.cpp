#include "dmx/merger.hpp"

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;

struct Desks {
    Desks() { merger.select(dmx::Protocol::sacn, std::array{1}); }

    /// Sends a desk's next packet, with these two channels.
    std::optional<DmxChange> send(const std::string& desk, std::uint8_t first, std::uint8_t second = 0,
                                  int priority = 100) {
        return merger.receive({1, {first, second}, ++sequences[desk], priority, false, desk}, {}, now);
    }

    std::optional<DmxChange> terminate(const std::string& desk) {
        return merger.receive({1, {99}, ++sequences[desk], 100, true, desk}, {}, now);
    }

    dmx::Merger merger;
    std::map<std::string, std::uint8_t> sequences;
    Instant now = 1000s;
};

TEST_CASE_METHOD(Desks, "DMX: only changes pass, and the first levels are marked") {
    const DmxChange first = must(send("a", 0));
    CHECK((first.is_first && first.changed.all()));
    for (int repeat = 0; repeat < 600; ++repeat) REQUIRE_FALSE(send("a", 0));
    const DmxChange moved = must(send("a", 0, 9));
    CHECK((!moved.is_first && moved.changed.count() == 1 && moved.changed[1]));
    CHECK_FALSE(merger.receive({.universe = 2, .levels = {5}}, {}, now));

    now += 1s;
    CHECK(must(send("b", 255)).is_first);
    now += 1s;
    CHECK_FALSE(must(send("c", 0, 255)).is_first);
}

TEST_CASE_METHOD(Desks, "DMX: the highest priority wins, and among equals the highest level") {
    std::ignore = send("a", 10, 200);
    CHECK(must(send("b", 50, 20)).levels == DmxLevels{50, 200});
    CHECK(must(send("c", 1, 2, 101)).levels == DmxLevels{1, 2});
    CHECK_FALSE(send("a", 255, 200));
    CHECK(must(terminate("c")).levels == DmxLevels{255, 200});
    CHECK_FALSE(terminate("c"));
}

TEST_CASE_METHOD(Desks, "DMX: a silent desk is forgotten after 2.5 s, and the last levels hold") {
    std::ignore = send("a", 200);
    now += 2s;
    std::ignore = send("b", 100);
    CHECK(merger.expire(now + 499ms).empty());
    CHECK(merger.expire(now + 500ms).at(0).levels == DmxLevels{100});
    CHECK(merger.heard() == std::vector{1});
    CHECK(merger.expire(now += 2500ms).empty());
    CHECK(merger.heard().empty());
    CHECK_FALSE(send("b", 100));
    CHECK_FALSE(terminate("b"));
}

TEST_CASE_METHOD(Desks, "DMX: the levels of a desk that comes after all others have gone merely stand there") {
    std::ignore = send("a", 0);
    CHECK(merger.expire(now += 1h).empty());
    CHECK(must(send("b", 255)).is_first);
    CHECK_FALSE(must(send("b", 0)).is_first);
}

TEST_CASE_METHOD(Desks, "DMX: a desk that sends only its changes is not new after a silence, unless some were missed") {
    std::ignore = send("a", 100);
    std::ignore = send("b", 50);
    CHECK(merger.expire(now += 1h).empty());
    const DmxChange moved = must(send("a", 100, 15));
    CHECK((!moved.is_first && moved.changed.count() == 1));

    CHECK(merger.expire(now += 1h).empty());
    sequences["a"] += 40;
    CHECK(must(send("a", 100, 25)).is_first);
}

TEST_CASE_METHOD(Desks, "DMX: a late or repeated packet is dropped, but a desk may start again") {
    auto take = [&, level = 0](std::uint8_t sequence) mutable {
        return merger.receive({1, {static_cast<std::uint8_t>(++level)}, sequence}, {}, now).has_value();
    };
    CHECK(take(250));
    CHECK(take(4));
    CHECK_FALSE(take(4));
    CHECK_FALSE(take(241));
    CHECK(take(240));

    merger.select(dmx::Protocol::artnet, std::array{1});
    CHECK(take(9));
    CHECK_FALSE(take(8));
    CHECK(take(0));
    CHECK(take(0));
}

TEST_CASE_METHOD(Desks, "DMX: Art-Net's desks are known by their addresses, and may be silent for longer") {
    merger.select(dmx::Protocol::artnet, std::array{0});
    std::ignore = merger.receive({0, {7, 0}}, {{10, 0, 0, 1}}, now);
    CHECK(must(merger.receive({0, {0, 9}}, {{10, 0, 0, 2}}, now + 5s)).levels == DmxLevels{7, 9});
    CHECK(merger.expire(now + 9s).empty());
    CHECK(merger.expire(now + 10s).at(0).levels == DmxLevels{0, 9});
}

}  // namespace
}  // namespace limn::test
