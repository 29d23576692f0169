#include <future>
#include <nlohmann/json.hpp>

#include "control/payloads.hpp"
#include "input/control_messages.hpp"
#include "tests/support/live_show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;

/// The left square's light is this driver's value.
std::string driven_by(std::string_view driver) {
    return binding("left", R"("flash")", fmt::format(R"({{"base": 0, "color": "#fff", "envelope": {}}})", driver));
}

class FakePorts final : public input::MidiPorts {
public:
    void plug(const std::string& name) {
        const std::scoped_lock lock(mutex_);
        plugged_ = name;
    }
    void send(std::uint8_t status, std::uint8_t number, std::uint8_t value) {
        const std::scoped_lock lock(mutex_);
        if (!opened_.empty()) cues_.push_back(must(input::event_from_midi(status, number, value)));
    }
    std::string census() override {
        const std::scoped_lock lock(mutex_);
        return plugged_;
    }
    Result<std::vector<std::string>> open_all() override {
        const std::scoped_lock lock(mutex_);
        opened_ = plugged_;
        return std::vector(opened_.empty() ? 0 : 1, opened_);
    }
    std::vector<ControlEvent> read() override {
        const std::scoped_lock lock(mutex_);
        return std::exchange(cues_, {});
    }

private:
    std::mutex mutex_;
    std::string plugged_;
    std::string opened_;
    std::vector<ControlEvent> cues_;
};

TEST_CASE_METHOD(LiveShow, "A MIDI device can be plugged in during a show, and no note hangs when it goes") {
    const auto ports = std::make_shared<FakePorts>();
    show.set_bindings(driven_by(R"({"driver": "midi.note", "note": 60, "release": 0.01})"));
    start({.midi = ports});
    REQUIRE(eventually([&] { return status().ok; }));
    CHECK(left() == black);

    ports->plug("Keys");
    CHECK(eventually([&] { return ports->send(0x90, 60, 127), left(1s) == white; }));
    ports->send(0x90, 60, 0);
    CHECK(eventually([&] { return left(1s) == black; }));
    ports->send(0x95, 60, 127);
    CHECK(eventually([&] { return left(1s) == white; }));
    ports->plug("");
    CHECK(eventually([&] { return left(1s) == black; }));
}

TEST_CASE_METHOD(Show, "Cue drivers follow their controls") {
    ControlStates cues;
    const auto value = [&](std::string_view driver, Instant now) {
        set_bindings(driven_by(driver));
        const project::ParsedScene read = reading();
        REQUIRE(read.report.problems().empty());
        return scene::Evaluator().evaluate(*read.scene, {{}, {}, {}, &cues, now}).bindings[0].scalars[0];
    };
    const auto near = [](double found, double expected) { return std::abs(found - expected) < 1e-3; };
    const auto midi = [&](int status, int number, int amount, Instant now) {
        cues.receive(must(input::event_from_midi(status, number, amount)), now);
    };

    const auto* note =
        R"({"driver": "midi.note", "note": 60, "channel": 2, "attack": 1, "decay": 1, "sustain": 0.5, "release": 2})";
    midi(0x90, 60, 127, 9s);
    CHECK(value(note, 10s) == 0);
    midi(0x91, 60, 127, 10s);
    CHECK(near(value(note, 10500ms), 0.5));
    CHECK(near(value(note, 12s), 0.5 + (0.5 * std::exp(-1))));
    midi(0x91, 60, 0, 30s);
    CHECK(near(value(note, 32s), 0.5 * std::exp(-1)));
    CHECK(near(value(R"({"driver": "midi.note", "ramp": 4})", 11s), 0.25));

    const auto* knob = R"({"driver": "midi.cc", "cc": 7, "default": 0.5, "range": [0, 10]})";
    CHECK(value(knob, 40s) == 5);
    midi(0xB3, 7, 127, 40s);
    CHECK(value(knob, 99s) == 10);

    cues.receive({{.kind = Control::Kind::osc, .address = "/pad"}, {1, 0.25}}, 50s);
    cues.receive({{.kind = Control::Kind::osc, .address = "/pad"}, {0, 0.75}}, 51s);
    CHECK(value(R"({"driver": "osc.value", "address": "/pad", "index": 1})", 52s) == 0.75);
    CHECK(near(value(R"({"driver": "osc.trigger", "address": "/pad", "decay": 2})", 52s), std::exp(-1)));
}

struct Installation : LiveShow {
    Installation() {
        show.write("looks/red.json", scene_with(binding("left", R"("tint")", R"({"color": "#f00"})")));
        show.write("looks/green.json", scene_with(binding("left", R"("tint")", R"({"color": "#0f0"})")));
    }
    Installation(const Installation&) = delete;
    Installation& operator=(const Installation&) = delete;
    ~Installation() { engine.reset(); }

    void play(std::string_view playlist) {
        show.write("playlist.json", playlist);
        start({.has_two_legs = true,
               .unix_s = [this] { return std::round(3600 * hour.load()); },
               .time_zone = [] { return show::TimeZone([](show::UnixTime) { return 0; }); },
               .playlist = show / "playlist.json"});
    }

    template <class Question>
    auto ask(Question question) {
        std::promise<decltype(question(*engine))> answer;
        engine->post([&] { answer.set_value(question(*engine)); });  // NOLINT(bugprone-unchecked-optional-access)
        return answer.get_future().get();
    }

    /// Waits until the playlist's status has this value.
    bool tells(const char* key, const nlohmann::json& value) {
        return eventually([&] {
            return ask([](engine::Engine& running) { return control::playlist_payload(running.show()); })[key] == value;
        });
    }

    double live_seconds() {
        return ask([&](engine::Engine& running) { return running.show().leg(show::Side::live).clock.at(now).seconds; });
    }

    /// Hours since the first midnight.
    std::atomic<double> hour = 20;
};

TEST_CASE_METHOD(Installation, "A look stays for its bars or its minutes, and fades into the next") {
    play(R"({"entries": [{"look": "red", "bars": 4, "fade": 0}, {"look": "green", "minutes": 1, "fade": 2}]})");
    REQUIRE(turns(red));
    REQUIRE(tells("next", "green"));
    frame(7s);
    CHECK(tells("remaining_s", 1));
    CHECK(left() == red);
    frame(900ms);
    REQUIRE(tells("look", "green"));
    CHECK(left(1100ms) == Rgb{188, 188, 0});
    CHECK(left(1s) == green);
    frame(57s);
    REQUIRE(tells("next", "red"));
    CHECK(left() == green);
    frame(1s);
    CHECK(turns(red));
}

TEST_CASE_METHOD(Installation,
                 "A show is dark outside its hours, and each evening starts from the top with its clock at 0") {
    hour = 12;
    play(
        R"({"hours": {"on": "19:30", "off": "1:00"}, "entries": [{"look": "red", "minutes": 1, "fade": 0}, {"look": "green", "minutes": 600, "fade": 0}]})");
    for (int night = 0; night < 2; ++night) {
        REQUIRE(tells("state", "off"));
        CHECK(left(10h) == black);
        hour = (24 * night) + 19.5;
        REQUIRE(tells("look", "red"));
        CHECK(left(1s) == red);
        CHECK(eventually([&] { return live_seconds() <= 1; }));
        frame(1min);
        CHECK(turns(green));
        hour = (24 * night) + 24.9;
        CHECK(left(1s) == green);
        hour = (24 * night) + 25;
    }
}

}  // namespace
}  // namespace limn::test
