#include "gpu/readback.hpp"
#include "render/compositor.hpp"
#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

constexpr auto terrain = R"({"image": {"generator": "terrain", "preset": "crimson", "seed": 5}})";
constexpr auto takes_image = R"(, "bounds": "canvas", "inputs": [{"name": "image", "type": "image"}])";

struct Fixture : Rig {
    /// The first pixel that an effect with this body gives.
    std::vector<float> value_of(std::string_view body, std::string_view params = terrain) {
        show.set_bindings(binding("left", inline_effect(effect_with(body), takes_image), params));
        std::vector<float> light = composite(*plan(show.reading()), {.bindings = {{}}});
        // The clear's own alpha.
        light[3] -= 1;
        return {light.begin(), light.begin() + 4};
    }

    Show show;
};

TEST_CASE_METHOD(Fixture, "A generator fills its region pixel for pixel, and lights nothing else") {
    show.set_masks({box_mask({200, 100}, {20, 10, 148, 82})});
    show.set_bindings(binding("0", R"("videoClip")", terrain));
    const auto built = plan(show.reading());
    const std::vector<float> light = composite(*built, {.transport = {.seconds = 4}, .bindings = {{.scalars = {1}}}});
    // These commands are never submitted, so the picture stays as the composite left it.
    auto uniforms = must(gpu::UniformStream::create(*device));
    gpu::Commands unsent(*device);
    const gpu::Picture& picture = *built->draws[0].images[0]->draw(unsent, uniforms, {}).picture;
    REQUIRE(picture.size() == Size{128, 72});
    const std::vector<float> image = must(gpu::read_half_floats(*device, picture));
    float worst = 0;
    float brightest = 0;
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 200; ++x) {
            const float red = light[4UZ * ((y * 200) + x)];
            const bool is_inside = x >= 20 && x < 148 && y >= 10 && y < 82;
            if (!is_inside && red != 0) FAIL("light outside the region");
            if (is_inside) worst = std::max(worst, std::abs(red - image[4UZ * (((y - 10) * 128) + x - 20)]));
            brightest = std::max(brightest, red);
        }
    }
    CHECK(worst < 0.005);
    CHECK(brightest > 0.2);
}

TEST_CASE_METHOD(Fixture, "An effect knows where its image is") {
    CHECK(value_of("return layer.image_box;") == std::vector{0.125F, 0.25F, 0.375F, 0.75F});
    CHECK(value_of("return layer.image_meta;") == std::vector{1.0F, 0.0F, 0.0625F, 0.0625F});
    CHECK(value_of("return sample_image(vec2(0.4, 0.5));") == std::vector<float>(4));
    CHECK(value_of("return sample_image(vec2(0.25, 0.5));")[3] == 1);
    CHECK(value_of("return textureSampleLevel(image_tex, image_sampler, uv, 0.0);")[3] == 1);
    CHECK(value_of("return layer.image_box;", R"({"image": {"generator": "terrain", "placement": "canvas"}})") ==
          std::vector<float>{0, 0, 1, 1});
    CHECK(value_of("return sample_image(uv) + layer.image_meta + layer.image_box;", R"({"image": null})") ==
          std::vector<float>(4));

    show.write("pack/pack.json",
               replaced(show.read("pack/pack.json"), R"("z": 5)", R"("source_box": [-16, 0, 32, 16])"));
    CHECK(value_of("return layer.image_box;") == std::vector{-0.25F, 0.0F, 0.5F, 0.5F});
}

TEST_CASE_METHOD(Fixture, "An effect's own names shadow those for images, and vetting sees an image's light") {
    show.set_bindings(
        binding("left", inline_effect("const image_tex = 1.0; fn sample_image() -> f32 { return image_tex; }" +
                                      effect_with("return vec4(sample_image() * mask);"))));
    CHECK(pixel(still(show), 10, 10) == Rgb{255, 255, 255});

    show.set_bindings(binding("left", inline_effect(effect_with("return sample_image(uv) * (1.0 + mask);"))));
    CHECK(plan(show.reading())->draws[0].bounds == scene::Bounds::canvas);
}

TEST_CASE_METHOD(Fixture, "Bindings and plans share a generator, which two legs can draw at different times") {
    show.set_bindings(binding("left", R"("videoClip")", terrain) + "," + binding("right", R"("videoClip")", terrain));
    const auto built = plan(show.reading());
    REQUIRE(built->draws[0].images[0]);
    CHECK(built->draws[0].images[0] == built->draws[1].images[0]);
    CHECK(plan(show.reading())->draws[0].images[0] == built->draws[0].images[0]);

    const auto at = [](double seconds) {
        return scene::FrameValues{.transport = {.seconds = seconds}, .bindings = {{.scalars = {1}}, {.scalars = {1}}}};
    };
    auto first = must(render::Compositor::create(*device));
    auto second = must(render::Compositor::create(*device));
    {
        gpu::Commands commands(*device);
        must(first.draw(commands, *built, at(1)));
        must(second.draw(commands, *built, at(2)));
        must(commands.submit());
    }
    CHECK(must(gpu::read_half_floats(*device, *first.composite())) == composite(*built, at(1)));
    CHECK(must(gpu::read_half_floats(*device, *second.composite())) == composite(*built, at(2)));
    CHECK(composite(*built, at(1)) != composite(*built, at(2)));
}

TEST_CASE_METHOD(Show, "A bad image is refused with the valid choices") {
    const auto problems = [&](std::string_view image) {
        set_bindings(binding("left", R"("videoClip")", fmt::format(R"({{"image": {}}})", image)));
        return reading().report.text();
    };
    CHECK_THAT(problems(R"({"generator": "terain"})"), ContainsSubstring(R"(did you mean "terrain")"));
    CHECK_THAT(problems(R"({"generator": "terrain", "preset": "teal"})"), ContainsSubstring("pearl"));
    CHECK_THAT(problems(R"({"generator": "terrain", "speed": 2})"), ContainsSubstring("slow, norm, fast"));
    CHECK_THAT(problems(R"({"generator": "terrain", "crtIntensity": 2})"), ContainsSubstring("from 0 to 1"));
    CHECK_THAT(problems(R"({"generator": "terrain", "sed": 2})"), ContainsSubstring(R"(did you mean "seed")"));
    CHECK_THAT(
        problems(R"("terrain")"),
        ContainsSubstring(R"({"clip": "media/a.mov"}, {"generator": "terrain"}, {"layerRef": "a binding's id"}, )"
                          R"({"surface": "photo"}, {"text": "Hello"} or null)"));
    CHECK(problems(R"({"surface": "photo"})").empty());
    CHECK(problems(R"({"text": "Hello", "align": "right"})").empty());
    CHECK_THAT(problems(R"({"text": "Hello", "align": "centre"})"), ContainsSubstring(R"(did you mean "center")"));
    CHECK(problems(R"({"clip": "a.mov"})").empty());
    CHECK_THAT(problems(R"({"clip": "a.mov", "speed": 2})"), ContainsSubstring("rate"));

    const auto with_generators = [&](int count) {
        std::string bindings;
        for (int seed = 0; seed < count; ++seed) {
            bindings += fmt::format(R"({0}{{"id": "{1}", "select": {{"all": true}}, "effect": "videoClip",
                "params": {{"image": {{"generator": "terrain", "seed": {1}}}}}}})",
                                    seed > 0 ? "," : "", seed);
        }
        set_bindings(bindings);
        return reading().report.text();
    };
    CHECK(with_generators(16).empty());
    CHECK_THAT(with_generators(17), ContainsSubstring("limit of 16"));
}

}  // namespace
}  // namespace limn::test
