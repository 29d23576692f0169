#include <catch2/generators/catch_generators.hpp>

#include "tests/support/live_show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;

/// A player with no engine, whose reports the test reads.
struct StillShow : LiveShow {
    void play(const std::string& effect, std::string_view params = "{}") {
        show.set_bindings(binding("left", effect, params));
        leg.plan = rig.plan(show.reading());
        leg.clock.set_speed(now, 1);
        send();
    }
    void send() { player->render_state.put({.live = leg, .design = leg}); }

    /// In a second, once it has had one to settle.
    std::uint64_t composites() {
        const auto after_a_second = [&] {
            for (int count = 0; count < 10; ++count) frame(100ms);
            return player->take_report().live_composites;
        };
        const std::uint64_t before = after_a_second();
        return after_a_second() - before;
    }

    playout::Leg leg{.id = 1};
};

TEST_CASE_METHOD(StillShow, "A scene that cannot have changed is not composited again") {
    play(R"("flash")", R"({"color": "#0f0", "base": 1, "envelope": {"driver": "audio.onset", "band": "low"}})");
    CHECK(composites() == 0);
    CHECK(left() == green);

    leg.knobs = std::make_shared<Knobs>(Knobs{.overrides = {{"left", {{"base", 0}}}}});
    send();
    CHECK(left() == black);
    CHECK(composites() == 0);
    play(R"("tint")", R"({"color": "#00f"})");
    CHECK(left() == blue);
}

TEST_CASE_METHOD(StillShow, "A shader that reads the clock or the audio is composited while that moves") {
    const std::string_view clock = GENERATE("state.time", "state.bar_phase", "cycle(2.0)");
    play(inline_effect(effect_with(fmt::format("return vec4({}) * mask;", clock))));
    CHECK(composites() == 10);
    leg.clock.set_speed(now, 0);
    send();
    CHECK(composites() == 0);

    play(inline_effect(effect_with("return vec4(state.audio_low) * mask;")));
    CHECK(composites() == 0);
    input::AudioFeed feed;
    must(feed.receive({.address = "/audio/lmh", .arguments = {1, 0, 0}}, now));
    player->audio.put(feed);
    CHECK(left() == white);
}

}  // namespace
}  // namespace limn::test
