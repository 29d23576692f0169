#include <catch2/catch_approx.hpp>

#include <cmath>

#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

using Rgba = std::array<double, 4>;

struct Shader {
    /// The light in the middle of the right square.
    Rgba light(const std::string& effect_json, std::string_view params = "{}") {
        show.set_bindings(binding("all", effect_json, params));
        const auto plan = rig.plan(show.reading());
        const std::vector<float> light =
            rig.composite(*plan, scene::Evaluator().seek(*plan->scene, {transport, audio, knobs}));
        const std::size_t at = std::size_t{4} * ((16 * 64) + 48);
        return {light[at], light[at + 1], light[at + 2], light[at + 3] - 1};
    }

    Rgba value(std::string_view expression, std::string_view before = "") {
        return light(inline_effect(std::string(before) + effect_with(fmt::format("return {};", expression)),
                                   R"(, "bounds": "mask")"));
    }

    std::string problem(const std::string& wgsl) {
        show.write("effects/mine/shader.wgsl", wgsl);
        show.set_bindings(binding("all", R"("mine")"));
        return rig.refusal(show.reading());
    }

    Rig rig;
    Show show;
    Transport transport{.seconds = 2.25, .bpm = 60};
    Audio audio{.levels = {0.25, 0.5, 0.75}, .seconds_since_onset = {0.18, 0.3, 0.3}};
    Knobs knobs;
};

void check_near(const Rgba& actual, const Rgba& expected) {
    for (std::size_t i = 0; i < 4; ++i) CHECK(actual[i] == Catch::Approx(expected[i]).margin(0.002));
}

TEST_CASE_METHOD(Shader, "An effect may declare names that WGSL has built in") {
    check_near(value("vec4(round(), floor, sample_mask(uv), cycle(1.0))",
                     "fn round() -> f32 { return 0.5; } const floor = 2.0; fn select() {} const sign = 1;\n"),
               {0.5, 2, 1, 0.25});
}

TEST_CASE_METHOD(Shader, "Every name of the WGSL contract has its value") {
    check_near(value("vec4(uv, mask, sample_mask(uv))"), {48.5 / 64, 16.5 / 32, 1, 1});
    check_near(value("vec4(state.time, state.bar_phase, state.beat_phase, state.bpm)"), {2.25, 0.5625, 0.25, 60});
    check_near(value("vec4(state.audio_low, state.audio_mid, state.audio_high, 0.0)"), {0.25, 0.5, 0.75, 0});
    check_near(value("vec4(state.onset_low, state.onset_mid, state.onset_high, 0.0)"),
               {std::exp(-1), std::exp(-2), std::exp(-3), 0});
    check_near(value("state.resolution"), {64, 32, 0, 0});
    check_near(value("vec4<f32>(vec4(layer.slice, layer.effect_id, layer_index(), layer_count()))"), {1, 0, 1, 2});
    check_near(value("layer_bbox() + layer.bbox_uv"), {80.0 / 64, 0.5, 112.0 / 64, 1.5});
    check_near(value("vec4(layer_centroid(), layer_seed(), layer.opacity)"),
               {47.5 / 64, 15.5 / 32, surface::Layer{.id = "right"}.seed(), 1});
    check_near(value("vec4(f_param(7u), f_param(99u), c_param(3u).a, c_param(99u).a)"), {0, 0, 0, 0});
    check_near(value("vec4(sample_mask(vec2(39.75, 16.0) / vec2(64.0, 32.0)), sample_mask(vec2(-9.0, 9.0)), 0.0, 0.0)"),
               {0.25, 0, 0, 0});

    std::string inputs =
        R"({"name": "ink", "type": "color"}, {"name": "wash", "type": "color", "default": [0.1, 0.2, 0.3, 0.4]})";
    for (int i = 0; i < 8; ++i) inputs += fmt::format(R"(, {{"name": "f{0}", "type": "float", "default": {0}}})", i);
    const std::string body =
        effect_with("return mask * vec4(f_param(5u), layer.params_f[1].w, c_param(1u).a, layer.params_c[1].g);");
    check_near(light(inline_effect(body, R"(, "inputs": [)" + inputs + "]")), {5, 7, 0.4, 0.2});
}

TEST_CASE_METHOD(Shader, "sample_mask agrees with the GPU's own sampler") {
    show.set_masks({painted({37, 21}, [](int x, int y) { return ((x * 97) + (y * 59)) % 256; })});
    show.set_bindings(binding("0", inline_effect(effect_with(R"(let at = uv * 1.37 - 0.2;
        return vec4(abs(sample_mask(at) - textureSampleLevel(mask_atlas, mask_sampler, at, 0, 0.0).r));)"))));
    const auto plan = rig.plan(show.reading());
    const auto difference = rig.composite(*plan, scene::Evaluator().seek(*plan->scene, {{}, {}, {}}));
    for (std::size_t i = 0; i < difference.size(); i += 4) REQUIRE(difference[i] < 3.0 / 255);
}

TEST_CASE_METHOD(Shader, "cycle is as exact on day 30 and day 300 as at the start") {
    for (const double day : {0, 30, 300}) {
        for (const double frame : {1, 2, 50}) {
            transport.seconds = (day * 86400) + (frame / 60);
            const auto phase = [&](float period) { return fract(transport.seconds / period); };
            check_near(value("vec4(cycle(0.37), cycle(7.0), cycle(-3.0), cycle(0.0))"),
                       {phase(0.37F), phase(7), phase(-3), 0});
        }
    }
}

TEST_CASE_METHOD(Shader, "An effect's own names shadow those that limn adds") {
    check_near(value("vec4(cycle(1.0), limn_light, limn0_light, 0.0)",
                     "fn cycle(x: f32) -> f32 { return 3.0; } const limn_light = 4.0; var<private> limn0_light = 5.0;"),
               {3, 4, 5, 0});
    check_near(value("vec4(cycle(9.0))", "fn other() { let cycle = 1; } struct S { cycle: f32 }"),
               {0.25, 0.25, 0.25, 0.25});

    std::string declarations;
    for (const char* name : {"plane_uv",
                             "plane_size",
                             "sample_image",
                             "image_at",
                             "image_st",
                             "sample_image_n",
                             "image_at_n",
                             "image_size_n",
                             "image_tex",
                             "image_sampler",
                             "surface_color",
                             "surface_detail",
                             "surface_edge",
                             "surface_line",
                             "surface_depth",
                             "surface_normal",
                             "surface_has_photo",
                             "surface_has_depth",
                             "length",
                             "min",
                             "max",
                             "sqrt"})
        declarations += fmt::format("const {} = 2.0;\n", name);
    check_near(value("vec4(plane_size, surface_line, image_st, min)", declarations), {2, 2, 2, 2});
}

TEST_CASE_METHOD(Shader, "The built-in effects follow their formulas") {
    check_near(light(R"("tint")", R"({"color": [1, 0.5, 2, 0.5]})"), {0.5, 0.25, 1, 0.5});
    check_near(light(R"("flash")", R"({"envelope": 0.25, "base": -3})"), {0.25, 0.25, 0.25, 0.25});
    check_near(light(R"("flash")", R"({"envelope": 0.75, "base": 0.75})"), {1, 1, 1, 1});
    check_near(light(R"("hueCycle")", R"({"phase": 0.125})"), {0.2, 0.8, 0.35, 1});
    check_near(light(R"("hueCycle")", R"({"phase": -0.125})"), {0.35, 0.45, 0.4, 1});
    check_near(light(R"("wobble")"), {0.8, 0.4, 0.9, 1});
    // At this time the offset is (amp, 0), which takes the sample half off the square's right edge.
    check_near(light(R"("wobble")", R"({"amp": 0.1171875, "freq": 0, "time": 0.7853982, "color": "#fff"})"),
               {0.5, 0.5, 0.5, 0.5});
    knobs.overrides["all"]["@opacity"] = 0.25;
    check_near(light(R"("tint")"), {0.25, 0.25, 0.25, 0.25});
}

TEST_CASE_METHOD(Shader, "A shader's error is on the line of its own file") {
    const auto check = [&](const std::string& wgsl, const std::string& place, const std::string& cause) {
        CHECK_THAT(problem(wgsl), ContainsSubstring("mine/shader.wgsl: " + place) && ContainsSubstring(cause));
    };
    check("/* one\ntwo */\n" + effect_with("\tlet a = nope;"), "line 4:10:", "nope");
    check("\xEF\xBB\xBF// caf\xE9\r\n\r\n" + effect_with("let a = 1.0\r\nreturn vec4(a);"),
          "line 5:1:", "expected `;`");
    check(effect_with("\nlet a = uv + vec3(mask);\nreturn vec4(a.x);"), "line 3:9:", "vec2<f32> and vec3<f32>");
    check(effect_with("let a = uv +\n vec3(mask);\nreturn vec4(a.x);"), "line 2:9:", "vec2<f32> and vec3<f32>");
    check(effect_with("let a = vec3(mask);\n\n  return a;"), "line 4:3:", "return type");
    check(effect_with("let a = f_param(mask);\nreturn vec4(a);"), "line 2:9:", "Argument 0");
    check("\n" + effect_with("let a = mask;"), "line 2:", "without returning");
    check("fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {\nreturn vec4(mask);", "line 2:", "end of the file");
    check(effect_with("/* never closed"), "line 2:", "/*");
    check("\nfn layer_seed() {}\n" + effect_with("return vec4(mask);"), "line 2:4:", "redefinition");
    check("\nfn effect(uv: vec2<f32>) -> vec4<f32> { return vec4(1.0); }", "line 2:", "must be fn effect(");
    check("", "there is no effect function", "fn effect(");

    show.set_bindings(binding("all", inline_effect(effect_with("return nope;"))));
    CHECK_THAT(rig.refusal(show.reading()), ContainsSubstring("scene.json: bindings[0].effect.wgsl: line 2:8:"));
}

}  // namespace
}  // namespace limn::test
