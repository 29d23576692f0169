#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/sound/simulated_show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using Catch::Approx;
using PlayerState = sound::Player::Status::State;
using sound::Frames;

constexpr Frames count_base = 16384;
constexpr double counting_s = 30;

/// A clip that loops for ever, each of whose frames spells its own number.
std::shared_ptr<const sound::LegSound> counting_film() {
    static const auto samples = sound_of(counting_s, [](Frames frame) {
        const auto [high, low] = std::lldiv(frame, count_base);
        return std::array{static_cast<float>(low) / sound::full_scale_16,
                          static_cast<float>(high + 1) / sound::full_scale_16};
    });
    return film_of(samples, counting_s, {.volume = 1});
}

/// How the sound of counting_film() kept to its picture.
struct SyncReport {
    double worst_ms = 0;
    int blocks = 0;
    /// How often a block did not follow on from the one before.
    int jumps = 0;
    double worst_pace = 0;
    double worst_change_of_pace = 0;
};

SyncReport follow(SimulatedShow& show, std::chrono::nanoseconds length) {
    const Frames loop = sound::frames_in(counting_s);
    SyncReport report;
    std::optional<Frames> expected;
    double pace = show.live().clock.trim();
    show.run(length, [&](const SimulatedShow::Heard& heard) {
        const show::ShowClock& clock = show.live().clock;
        report.worst_pace = std::max(report.worst_pace, std::abs(clock.trim() - 1));
        report.worst_change_of_pace = std::max(report.worst_change_of_pace, std::abs(clock.trim() - pace));
        pace = clock.trim();
        if (expected) expected = (*expected + sound::block_frames) % loop;
        // The seam is smoothed, so the numbers there are not whole.
        if (expected && *expected < sound::block_frames) return;
        const Frames frame = std::lround(heard.samples[0] * sound::full_scale_16) +
                             ((std::lround(heard.samples[1] * sound::full_scale_16) - 1) * count_base);
        report.jumps += expected.value_or(frame) != frame ? 1 : 0;
        expected = frame;
        const double error_s = sound::seconds_in(frame) - clock.seconds_at(heard.at + show.order.mix.offset);
        report.worst_ms = std::max(report.worst_ms, 1000 * std::abs(std::remainder(error_s, counting_s)));
        ++report.blocks;
    });
    return report;
}

void check_is_in_step(SimulatedShow& show) {
    show.run(700ms);
    const SyncReport report = follow(show, 2s);
    CHECK(report.blocks > 390);
    CHECK(report.jumps == 0);
    CHECK(report.worst_ms < 5);
}

/// A click is a large step from one sample to the next.
float largest_step(const std::vector<float>& samples) {
    float largest = 0;
    for (std::size_t index = 1; index < samples.size(); ++index)
        largest = std::max(largest, std::abs(samples[index] - samples[index - 1]));
    return largest;
}

constexpr float loud = 0.5F;
constexpr float quiet_step = loud / 200;

}  // namespace

TEST_CASE("sound and picture stay together for ten minutes on a card that is fast or slow") {
    SimulatedShow show;
    show.card.speed = GENERATE(0.999, 1.0, 1.001);
    show.card.jitter_s = 0.003;
    show.play(counting_film());
    show.run(1s);
    const SyncReport report = follow(show, 10min);
    CAPTURE(show.card.speed, report.worst_ms, report.worst_pace, report.worst_change_of_pace);
    CHECK(report.blocks > 119'000);
    CHECK(report.worst_ms < 20);
    // Every sample is played once, and no frame of the picture is 0.3% longer than another.
    CHECK(report.jumps == 0);
    CHECK(report.worst_pace < 0.003);
    CHECK(report.worst_change_of_pace < 0.0005);
    CHECK(show.live().clock.seconds_at(show.now) == Approx(601 * show.card.speed).margin(0.05));
}

TEST_CASE("sound jumps to the picture when that is far off") {
    SimulatedShow show;
    show.card.speed = 1.001;
    show.play(counting_film());
    check_is_in_step(show);
    SECTION("a seek") {
        show.live().clock.seek(show.now, 17);
    }
    SECTION("a pause") {
        show.live().clock.set_paused(show.now, true);
        show.run(1s);
        CHECK(std::ranges::max(show.record(1s)) == 0);
        CHECK(show.live().clock.trim() == 1);
        show.live().clock.set_paused(show.now, false);
    }
    SECTION("an offset") {
        show.order.mix.offset = GENERATE(-1000ms, -10ms, 10ms, 1000ms);
    }
    SECTION("a longer latency") {
        show.card.latency += 150ms;
    }
    SECTION("a starved thread") {
        // Until the card's speed is known, it drifts by a millisecond in each second that nobody looks.
        show.run(20s);
        show.starve(GENERATE(250ms, 5000ms));
    }
    SECTION("a card that stalls") {
        show.card.is_hung = true;
        show.run(GENERATE(100ms, 1000ms));
        show.card.is_hung = false;
    }
    check_is_in_step(show);
}

TEST_CASE("sound comes back in step after its device has gone or hung") {
    SimulatedShow show;
    show.card.speed = 0.999;
    show.order.device = {.name = "hall"};
    show.play(counting_film());
    show.run(10s);
    CHECK(show.player.status().detail == "Hall PA");
    CHECK(show.live().clock.trim() < 1);

    const SimulatedShow::Card whole = show.card;
    if (GENERATE(false, true)) {
        show.card.is_hung = true;
    } else {
        show.card.devices = {{"phones", "Headphones", true}};
    }
    show.run(3500ms);
    for (int look = 0; look < 50; ++look) {
        show.run(100ms);
        REQUIRE(show.player.status().state == PlayerState::failed);
        REQUIRE(show.card.playing_on != "phones");
    }
    CHECK(show.live().clock.trim() == 1);

    show.card.devices = whole.devices;
    show.card.is_hung = false;
    show.run(500ms);
    check_is_in_step(show);
    CHECK(show.player.status().state == PlayerState::playing);
}

TEST_CASE("sound on the default device follows the default, and design's stays off it") {
    SimulatedShow show;
    const bool is_design = GENERATE(false, true);
    if (is_design) show.order.device = {.name = "phones", .live = ""};
    show.play(counting_film());
    show.run(1s);
    CHECK(show.card.playing_on == (is_design ? "phones" : "pa"));
    std::swap(show.card.devices[0].is_default, show.card.devices[1].is_default);
    show.run(is_design ? 1ms : 1000ms);
    CHECK(show.card.playing_on == (is_design ? "" : "phones"));
    if (is_design) CHECK_THAT(show.player.status().detail, ContainsSubstring("must not reach the audience"));
}

TEST_CASE("sound outputs are chosen by a name or a part of one") {
    const std::vector<sound::Device> devices{{"a", "USB Audio 2"}, {"b", "USB Audio", true}, {"alsa.hdmi", "TV"}};
    const auto chosen = [&](const char* name) { return must(sound::choose_device(devices, {name})).id; };
    CHECK(chosen("") == "b");
    CHECK(chosen(" usb audio ") == "b");
    CHECK(chosen("usb") == "a");
    CHECK(chosen("alsa.hdmi") == "alsa.hdmi");
    CHECK_THAT(error_of(sound::choose_device(devices, {"USB Audo"})), ContainsSubstring("USB Audio"));
    CHECK(!sound::choose_device(devices, {"", "USB Audio"}));
    CHECK(sound::choose_device(devices, {"", "unplugged"}).has_value());
}

TEST_CASE("sound of a piece is heard from its first sample, and fades at its length") {
    SimulatedShow show;
    show.card.jitter_s = 0.002;
    const bool is_open = GENERATE(false, true);
    if (is_open) show.run(2s);
    const Instant start = show.now + show.player.status().lead;
    show.live().id = 1;
    show.order.mix.legs[1] = {.id = 2, .sound = piece_of(steady_sound(2, loud), 1), .clock = {start, {}, 1}};
    show.order.mix.fade = {.start = start};
    std::vector<float> heard = show.record(2s);
    heard.erase(heard.begin(), std::ranges::find_if(heard, [](float sample) { return sample != 0; }));
    REQUIRE(!heard.empty());
    CHECK(heard.front() == loud);
    CHECK(std::ranges::find(heard, 0.0F) - heard.begin() == sound::sample_rate);
    CHECK(largest_step(heard) < quiet_step);
    CHECK(show.order.mix.legs[1].clock.trim() == 1);
}

TEST_CASE("sound fades with the picture, and never clicks") {
    SimulatedShow show;
    const auto samples = steady_sound(8, loud);
    show.play(film_of(samples, 8, {.volume = 1}));
    std::vector<float> heard = show.record(1s);
    REQUIRE(heard.back() == loud);
    const auto level_after = [&](std::chrono::nanoseconds length) {
        heard.append_range(show.record(length));
        return Approx(heard.back() / loud).margin(0.02);
    };
    sound::Mix& mix = show.order.mix;

    SECTION("a crossfade") {
        mix.legs[1] = {.id = 9, .sound = piece_of(steady_sound(4, -loud), 4), .clock = {show.now + 500ms, {}, 1}};
        mix.fade = {show.now + 500ms, 2s};
        CHECK(level_after(1s) == 0.5);
        CHECK(level_after(1s) == -0.5);
        mix.legs = {mix.legs[1], {}};
        CHECK(level_after(1s) == -1);
    }
    SECTION("a cut to a silent look") {
        show.play(nullptr);
        CHECK(level_after(300ms) == 0);
    }
    SECTION("the hours") {
        mix.scheduled_blackout = {.is_on = true, .fade = {show.now + 500ms, 2s}};
        CHECK(level_after(1500ms) == 0.5);
        CHECK(level_after(1500ms) == 0);
    }
    SECTION("a blackout") {
        mix.is_blacked_out = true;
        CHECK(level_after(300ms) == 0);
        mix.is_blacked_out = false;
        CHECK(level_after(300ms) == 1);
    }
    SECTION("the binding's opacity and mute") {
        show.live().knobs = std::make_shared<Knobs>(Knobs{.overrides = {{"film", {{"@opacity", 0.25}}}}});
        CHECK(level_after(300ms) == 0.25);
        show.live().knobs = std::make_shared<Knobs>(Knobs{.overrides = {{"film", {{"@mute", 1}}}}});
        CHECK(level_after(300ms) == 0);
    }
    SECTION("another speed") {
        show.live().clock.set_speed(show.now, 2);
        CHECK(level_after(300ms) == 0);
    }
    SECTION("a seek") {
        show.live().clock.seek(show.now, 5);
        CHECK(level_after(300ms) == 1);
    }
    SECTION("closing the device") {
        show.order.device.reset();
        while (!show.card.playing_on.empty()) heard.append_range(show.record(1ms));
        CHECK(heard.back() == 0);
    }
    CHECK(largest_step(heard) < quiet_step);
}

TEST_CASE("sound goes on unchanged through an edit, and through a fade to the same sound") {
    SimulatedShow show;
    show.card.speed = 1.001;
    show.play(counting_film());
    show.run(1s);
    sound::Leg edited = show.live();
    edited.id = 7;
    edited.sound = counting_film();
    edited.clock.set_trim(show.now, 1);
    if (GENERATE(false, true)) {
        show.live() = edited;
    } else {
        show.order.mix.legs[1] = edited;
        show.order.mix.fade = {show.now + 200ms, 1s};
    }
    CHECK(follow(show, 2s).jumps == 0);
}

TEST_CASE("sound that is still being decoded comes in where the picture is") {
    SimulatedShow show;
    const auto samples = std::make_shared<sound::DecodedSound>();
    samples->append(std::vector(sound::sample_rate * sound::channels, loud));
    show.play(piece_of(samples, 10));
    std::vector<float> heard = show.record(2s);
    CHECK(heard.back() == 0);
    samples->append(std::vector(2 * sound::channels * sound::sample_rate, -loud));
    heard.append_range(show.record(500ms));
    CHECK(heard.back() == -loud);
    CHECK(largest_step(heard) < quiet_step);
}

}  // namespace limn::test
