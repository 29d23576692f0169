#include <catch2/catch_approx.hpp>

#include <cmath>

#include "engine/probe.hpp"
#include "project/scene_text.hpp"
#include "project/upgrade_text.hpp"
#include "scene/evaluator.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using Catch::Approx;

/// Plays a flash, whose `envelope` and `color` are the first inputs of their types.
struct KeyedFlash {
    [[nodiscard]] project::ParsedScene read(std::string_view params, std::string_view scene_keys = "") const {
        show.write("scene.json", fmt::format(R"({{"version": 2, "pack": "pack", {} "bindings": [{}]}})", scene_keys,
                                             binding("left", R"("flash")", fmt::format("{{{}}}", params))));
        return show.reading();
    }

    void load(std::string_view params, std::string_view scene_keys = "") {
        const project::ParsedScene reading = read(params, scene_keys);
        INFO(reading.report.text());
        REQUIRE(reading.report.problems().empty());
        scene = reading.scene;
    }

    void drive(std::string_view driver, std::string_view scene_keys = "") {
        load(fmt::format(R"("envelope": {})", driver), scene_keys);
    }

    const scene::BindingValues& values(double seconds) {
        return evaluator.evaluate(*scene, {scene->transport_at(seconds), audio, knobs}).bindings[0];
    }
    double at(double seconds) { return values(seconds).scalars[0]; }
    Color color_at(double seconds) { return values(seconds).colors[0]; }

    double after_seek(double seconds) {
        evaluator = {};
        return at(seconds);
    }

    double played_up_to(double seconds, double fps) {
        evaluator = {};
        for (int frame = 0; frame < seconds * fps; ++frame) at(frame / fps);
        return at(seconds);
    }

    Show show;
    std::shared_ptr<const scene::Scene> scene;
    scene::Evaluator evaluator;
    Audio audio;
    Knobs knobs;
};

TEST_CASE_METHOD(KeyedFlash, "Keys ease to the next, and rest at both ends") {
    for (const auto& [ease, share] :
         {std::pair("linear", 0.25), {"smooth", 0.15625}, {"in", 0.0625}, {"out", 0.4375}, {"hold", 0.0}}) {
        drive(fmt::format(
            R"({{"driver": "keys", "keys": [{{"at": 2, "value": 10, "ease": "{}"}}, {{"at": 6, "value": 12}}]}})",
            ease));
        CHECK(std::array{at(0), at(3), at(6), at(thirty_days)} == std::array{10.0, 10 + (2 * share), 12.0, 12.0});
    }
}

TEST_CASE_METHOD(KeyedFlash, "Keys are sorted, and two at one time are a step") {
    drive(R"({"driver": "keys", "keys": [{"at": 4, "value": 0}, {"at": 2, "value": 1}, {"at": 0, "value": 0},
                                         {"at": 2, "value": 8}]})");
    CHECK(std::array{at(1), at(2), at(3)} == std::array{0.5, 8.0, 4.0});
    CHECK(at(2 - 1e-9) == Approx(1));
}

TEST_CASE_METHOD(KeyedFlash, "Keys in beats count from a piece's first beat") {
    drive(R"({"driver": "keys", "unit": "beats", "keys": [{"at": 0, "value": 0}, {"at": 8, "value": 8}]})",
          R"("length": 9, "transport": {"bpm": 90, "first_beat": 0.5},)");
    CHECK(at(0.25) == 0);
    CHECK(at(2.5) == Approx(3));
}

TEST_CASE_METHOD(KeyedFlash, "A driver's value goes through its curve, range, scale and clamp in turn") {
    const auto with = [&](std::string_view clamp) {
        drive(fmt::format(R"({{"driver": "clock.time", "curve": [{{"at": 0, "value": 0}}, {{"at": 0.5, "value": 1}}],
                               "range": [4, 2], "scale": {{"driver": "ui.slider", "name": "s", "default": 1.5}},
                               "clamp": {}}})",
                          clamp));
        return std::array{at(0), at(0.25), at(9)};
    };
    CHECK(with("false") == std::array{6.0, 4.5, 3.0});
    CHECK(scene->bindings[0].scalars[0].extent() == std::array{3.0, 6.0});
    CHECK(with("true") == std::array{4.0, 4.0, 3.0});
    CHECK(with("[3.5, 5]") == std::array{5.0, 4.5, 3.5});
    CHECK(scene->bindings[0].scalars[0].extent() == std::array{3.5, 5.0});
    drive(R"({"driver": "clock.time", "clamp": true})");
    CHECK(at(7) == 1);
}

TEST_CASE_METHOD(KeyedFlash, "Colours are mixed as light, and a transparent one lends no hue") {
    load(R"("color": {"driver": "keys", "keys": [{"at": 0, "value": "#f00"}, {"at": 2, "value": "#00f"},
                                                 {"at": 4, "value": "#0f00"}]})");
    CHECK(color_at(1) == Color{0.5, 0, 0.5, 1});
    CHECK(color_at(3) == Color{0, 0, 1, 0.5});

    load(R"("color": {"driver": "audio.band", "band": "low", "scale": 2,
                      "curve": [{"at": 0, "value": "#000"}, {"at": 1, "value": [1, 4, 0]}]})");
    audio.levels[0] = 0.25;
    CHECK(color_at(0) == Color{0.5, 2, 0, 1});
}

TEST_CASE_METHOD(KeyedFlash, "A slip in keys gets a message that names the cure") {
    const auto keys = [](std::string_view input, std::string_view list) {
        return fmt::format(R"("{}": {{"driver": "keys", "keys": {}}})", input, list);
    };
    for (const auto& [params, cure] : std::initializer_list<std::pair<std::string, const char*>>{
             {keys("envelope", "[[0, 1]]"), R"(keys[0]: expected a key, such as {"at": 1.5, "value": 1})"},
             {keys("envelope", R"([{"time": 0, "value": 1}])"), R"(is missing; expected its time, as in "at": 1.5)"},
             {keys("envelope", R"([{"at": "1:30.5", "value": 1}])"), "here 90.5"},
             {keys("envelope", "[]"), "at least one key"},
             {keys("envelope", R"([{"at": 0, "value": "#f00"}])"), "colours go only in a colour input"},
             {keys("envelope", R"([{"at": 0, "value": 1, "ease": "smoth"}])"), "smooth"},
             {keys("color", R"([{"at": 0, "value": "#f00"}, {"at": 1, "value": 1}])"),
              "keys[1].value: expected a colour"},
             {R"("envelope": [{"at": 0, "value": 1}])", R"({"driver": "keys")"},
             {R"("color": {"driver": "clock.bars"})", "needs a curve of colours"}}) {
        CHECK_THAT(read(params).report.text(), ContainsSubstring(cure));
    }
}

TEST_CASE_METHOD(KeyedFlash, "A phase whose rate follows time is the same after a seek as when played through") {
    constexpr std::string_view rising =
        R"({"driver": "keys", "keys": [{"at": 1, "value": 0}, {"at": 5, "value": 1.1}]})";
    for (const char* scene_keys : {"", R"("length": 30,)"}) {
        drive(fmt::format(R"({{"driver": "clock.integrate", "rate": {}}})", rising), scene_keys);
        CHECK(after_seek(3) == Approx(0.55));
        CHECK(after_seek(1000.5) == Approx(0.25).margin(1e-5));

        drive(fmt::format(R"({{"driver": "const", "value": 1, "scale": {{"driver": "clock.integrate", "rate":
                              {{"driver": "clock.integrate", "shape": "square", "rate": {}}}}}}})",
                          rising),
              scene_keys);
        const double sought = after_seek(20.3);
        CHECK(played_up_to(20.3, 7) == Approx(sought).margin(1e-5));
        CHECK(evaluator.seek(*scene, {scene->transport_at(20.3), audio, knobs}).bindings[0].scalars[0] ==
              Approx(sought).margin(1e-5));
    }
}

TEST_CASE_METHOD(KeyedFlash, "A knob still moves a rate that follows time") {
    drive(R"({"driver": "clock.integrate", "rate": {"driver": "keys", "keys": [{"at": 0, "value": 0.1}],
              "scale": {"driver": "ui.slider", "name": "s", "default": 1}}})",
          R"("length": 30,)");
    CHECK(at(2) == Approx(0.2));
    knobs.sliders["s"] = 3;
    CHECK(at(2) == Approx(0.2));
    CHECK(at(3) == Approx(0.5));
}

TEST_CASE_METHOD(KeyedFlash, "After an edit, a piece's phase is what it will be when played from its start") {
    drive(R"({"driver": "clock.integrate", "rate": 0.1})", R"("length": 30,)");
    CHECK(at(2) == Approx(0.2));
    drive(R"({"driver": "clock.integrate", "rate": 0.3})", R"("length": 30,)");
    CHECK(at(2) == Approx(0.6));
}

TEST_CASE("A piece is probed at its busiest moment") {
    const Show show;
    const auto probed_ms = [&](double second_comes_in, std::string_view scene_keys) {
        show.write("scene.json", fmt::format(R"({{"version": 2, "pack": "pack", {} "bindings": [
            {{"id": "a", "select": {{"all": true}}, "effect": "tint",
              "opacity": {{"driver": "keys", "keys": [{{"at": 4, "value": 1}}, {{"at": 5, "value": 0}}]}}}},
            {{"id": "b", "select": {{"all": true}}, "effect": "tint", "opacity": {{"driver": "audio.band", "band": "low",
              "scale": {{"driver": "keys", "keys": [{{"at": {}, "value": 0}}, {{"at": 6, "value": 1}}]}}}}}}]}})",
                                             scene_keys, second_comes_in));
        return engine::Probe::of(*show.reading().scene, std::array{2.0, 3.0}, {}).ms;
    };
    CHECK(probed_ms(5, R"("length": 9,)") == 3);
    CHECK(probed_ms(4.8, R"("length": 9,)") == 5);
    CHECK(probed_ms(5, "") == 5);
}

TEST_CASE_METHOD(KeyedFlash, "A look keeps the sliders in its scales and gradients") {
    load(R"("envelope": {"driver": "const", "value": 2, "scale": {"driver": "ui.slider", "name": "a"}},
            "color": {"driver": "ui.slider", "name": "b", "curve": [{"at": 0, "value": "#000"}, {"at": 1, "value": "#fff"}]})");
    show.write("scene.json", project::with_knobs_baked(*scene, {.sliders = {{"a", 3}, {"b", 0.25}}}));
    scene = show.reading().scene;
    CHECK(at(0) == 6);
    CHECK(color_at(0) == Color{0.25, 0.25, 0.25, 1});
}

TEST_CASE_METHOD(KeyedFlash, "An upgrade keeps the colours in keys and curves") {
    for (const char* driver : {R"("keys", "keys")", R"("clock.time", "curve")"}) {
        load(fmt::format(R"("color": {{"driver": {}: [{{"at": 0, "value": "#336699"}}]}})", driver));
        const std::string old = replaced(scene->text, R"("version": 2)", R"("version": 1)");
        for (const std::string& text : {old, must(project::upgraded_scene(old, "scene", scene::Highlights::clip))}) {
            show.write("scene.json", text);
            scene = show.reading().scene;
            CHECK(color_at(0) == Color{0.2F, 0.4F, 0.6F, 1});
        }
    }
}

}  // namespace
}  // namespace limn::test
