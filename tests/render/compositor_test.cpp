#include <algorithm>
#include <cmath>
#include <random>

#include "bench/full_canvas.hpp"
#include "gpu/readback.hpp"
#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

using scene::Bounds;

class RandomShow : public Show {
public:
    explicit RandomShow(unsigned seed) : random_(seed) {
        const Size canvas{between(17, 210), between(17, 130)};
        std::vector<Image> masks;
        for (int kind = 0, count = between(6, 12); kind < count; ++kind) masks.push_back(mask(canvas, kind % 6));
        set_masks(masks);
        std::string bindings;
        for (int i = 0; i < 4; ++i) {
            bindings += fmt::format(R"({}{{"id": "b{}", "select": {}, {}}})", i == 0 ? "" : ",", i,
                                    select(masks.size()), effect((seed * 4) + i));
        }
        set_bindings(bindings);
    }

    int between(int min, int max) { return min + static_cast<int>(random_() % (max - min + 1)); }

private:
    Image mask(Size canvas, int kind) {
        const int x = between(0, canvas.width - 1);
        const int y = between(0, canvas.height - 1);
        const int radius = between(3, 50);
        const auto soft = [](double depth) { return static_cast<int>(std::clamp(depth * 40, 0.0, 255.0)); };
        switch (kind) {
            case 0: return Image::blank(canvas, 1);
            case 1: return box_mask(canvas, {x, y, x + 1, y + 1});
            case 2: return painted(canvas, [&](int px, int py) { return soft(radius - std::hypot(px - x, py - y)); });
            case 3: return box_mask(canvas, {x / 16 * 16, y / 16 * 16, canvas.width, canvas.height});
            case 4:
                return painted(canvas, [&](int px, int py) { return soft(4 - std::abs((px - x) - (2.0 * (py - y)))); });
            default: return painted(canvas, [&](int, int) { return between(0, 400) == 0 ? between(1, 255) : 0; });
        }
    }

    std::string select(std::size_t layers) {
        switch (between(0, 4)) {
            case 0: return fmt::format(R"({{"id": "{}"}})", between(0, static_cast<int>(layers) - 1));
            case 1: return R"({"all": true, "pick": {"mode": "random_each", "rate": {"driver": "clock.beats"}}})";
            default: return R"({"all": true})";
        }
    }

    std::string effect(unsigned kind) {
        const std::string color = fmt::format("[0.{}, 0.{}, 0.{}]", between(10, 25), between(10, 25), between(10, 25));
        const auto own = [](std::string_view body, std::string_view more = "") {
            return R"("effect": )" + inline_effect(effect_with(body), more);
        };
        switch (kind % 11) {
            case 0: return fmt::format(R"("effect": "tint", "params": {{"color": {}}})", color);
            case 1:
                return fmt::format(
                    R"("effect": "wobble", "params": {{"color": {}, "amp": {}, "freq": 23, "time": {{"driver": "clock.time"}}}})",
                    color, between(-30, 200) / 1000.0);
            case 2: return own("return vec4(0.2 * mask + 0.02 * exp(-9.0 * distance(uv, layer_centroid())));");
            case 3: return R"("effect": "flash", "params": {"base": 0.2})";
            case 4:
                return own(
                    "return 0.2 * mask * vec4(uv.x * layer_seed(), f32(layer_index()) / f32(layer_count()), "
                    "layer_bbox().z, 1.0);");
            case 5:
                return own("return vec4(0.2 * sample_mask(uv + vec2(0.05, -0.031)));",
                           R"(, "bounds": "region", "reach": 0.05)");
            case 6:
                return fmt::format(
                    R"("effect": "wobble", "params": {{"color": {}, "amp": {{"driver": "clock.beats", "range": [0, 0.6]}}}})",
                    color);
            case 7: return own("return vec4(0.2 * mask * fwidth(mask));", R"(, "bounds": "mask")");
            case 8:
                return own(
                    "return vec4(0.1 * textureSample(mask_atlas, mask_sampler, uv, (layer.slice + 1u) % 6u).r);");
            case 9: return own("return vec4(0.2 * sample_mask(uv - 0.11));", R"(, "bounds": "mask", "reach": 0.11)");
            default:
                return R"("effect": "hueCycle", "params": {"color0": "#123", "color1": "#301", "color2": "#033", "color3": "#220", "phase": {"driver": "clock.bars"}})";
        }
    }

    std::mt19937 random_;
};

enum class Order : std::uint8_t { by_depth, as_planned };

std::vector<float> oracle(gpu::Device& device, const render::Plan& plan, const scene::FrameValues& values,
                          Order order = Order::by_depth) {
    bench::FullCanvas plain = must(bench::FullCanvas::create(device, plan.scene));
    auto passes = plain.passes(values);
    if (order == Order::as_planned) {
        std::ranges::sort(passes, {}, [&](const auto& pass) {
            return std::pair(std::ranges::find(plan.draws, pass.binding, &render::Draw::binding), pass.member);
        });
    }
    gpu::Commands commands(device);
    plain.draw(commands, values, passes);
    must(commands.submit());
    return must(gpu::read_half_floats(device, plain.composite()));
}

TEST_CASE("The compositor equals the full-canvas oracle on random packs and scenes") {
    Rig rig;
    std::size_t dark = 0;
    std::size_t lit = 0;
    for (unsigned seed = 0; seed < 66; ++seed) {
        CAPTURE(seed);
        RandomShow show(seed);
        const auto plan = rig.plan(show.reading());
        const auto values =
            scene::Evaluator().seek(*plan->scene, {{.seconds = show.between(0, 20000) / 1000.0}, {}, {}});
        const std::vector<float> actual = rig.composite(*plan, values);
        // Half floats round at each sum, and past white coarsely enough for the order to show. So the oracle is
        // matched in its own order up to white, and in the plan's order at any brightness.
        const std::vector<float> by_depth = oracle(*rig.device, *plan, values);
        const std::vector<float> as_planned = oracle(*rig.device, *plan, values, Order::as_planned);
        REQUIRE(actual.size() == by_depth.size());
        float worst = 0;
        std::size_t stray = 0;
        for (std::size_t i = 0; i < actual.size(); ++i) {
            if (i % 4 == 3) continue;  // Alpha is never shown.
            worst = std::max({worst, std::abs(actual[i] - as_planned[i]),
                              std::abs(std::min(actual[i], 1.0F) - std::min(by_depth[i], 1.0F))});
            ++(by_depth[i] == 0 ? dark : lit);
            stray += by_depth[i] == 0 && actual[i] != 0 ? 1 : 0;
        }
        CHECK(worst <= 1.0F / 255);
        CHECK(stray == 0);
    }
    CHECK(dark > 100'000);
    CHECK(lit > 100'000);
}

TEST_CASE("Masks that fill several pages of cells are each found") {
    Rig rig;
    const Show show;
    const auto grain = [](int salt) {
        return painted({1500, 1000}, [=](int x, int y) { return ((x * 7) + (y * 13) + (salt * 50)) % 251; });
    };
    show.set_masks({grain(0), grain(1), grain(2)});
    show.set_bindings(binding("2", R"("tint")"));
    const auto plan = rig.plan(show.reading());
    const auto values = scene::Evaluator().seek(*plan->scene, {{}, {}, {}});
    CHECK(plan->mask_bytes() > std::size_t{2048} * 2048);
    CHECK((rig.composite(*plan, values) == oracle(*rig.device, *plan, values)));
}

TEST_CASE("Bounds say where an effect is drawn") {
    Rig rig;
    const Show show;
    show.set_masks({painted({100, 50}, [](int x, int y) { return x == y && x >= 20 && x < 30 ? 1 : 0; }),
                    Image::blank({100, 50}, 1)});
    const auto lit = [&](std::string_view layer, std::string_view keys) {
        show.set_bindings(binding(layer, inline_effect(effect_with("return vec4(1.0);"), keys)));
        return std::ranges::count(rig.still(show).bytes, 255) / 3;
    };
    CHECK(lit("0", R"(, "bounds": "mask")") == 10);
    CHECK(lit("0", R"(, "bounds": "region")") == 14 * 14);
    CHECK(lit("0", R"(, "bounds": "region", "reach": 0.1)") == 34 * 24);
    CHECK(lit("0", R"(, "bounds": "mask", "reach": "r", "inputs": [{"name": "r", "type": "float"}])") == 10);
    CHECK(lit("0", R"(, "bounds": "canvas")") == 5000);
    CHECK(lit("1", R"(, "bounds": "region", "reach": 0.1)") == 0);
    CHECK(lit("1", "") == 5000);
}

TEST_CASE("Light seen with no mask widens undeclared bounds, also when an input turns it on") {
    Rig rig;
    const Show show;
    const auto bounds = [&](std::string_view body, std::string_view params = "{}") {
        show.set_bindings(binding(
            "left", inline_effect(effect_with(body), R"(, "inputs": [{"name": "a", "type": "float"}])"), params));
        return rig.plan(show.reading())->draws.at(0).bounds;
    };
    CHECK(bounds("return vec4(vec3(mask), 1.0);") == Bounds::region);
    CHECK(bounds("return vec4(1.0 - mask);") == Bounds::canvas);
    CHECK(bounds("return vec4(mask + f_param(0u));") == Bounds::canvas);
    CHECK(bounds("return vec4(mask + state.onset_low);") == Bounds::canvas);
    CHECK(bounds("return vec4(mask + step(distance(uv, layer_centroid()), 0.02));") == Bounds::canvas);
    CHECK(bounds("return vec4(mask + step(50.0, f_param(0u)));") == Bounds::region);
    CHECK(bounds("return vec4(mask + step(50.0, f_param(0u)));", R"({"a": 60})") == Bounds::canvas);
}

TEST_CASE("NaN and infinity add nothing, and negative light subtracts") {
    Rig rig;
    const Show show;
    const auto over_white = [&](std::string_view light) {
        show.set_bindings(binding("left", R"("tint")") + "," +
                          binding("all", inline_effect(effect_with(fmt::format("return {};", light)))));
        const Image still = rig.still(show);
        return std::array{pixel(still, 10, 10), pixel(still, 0, 0)};
    };
    CHECK(over_white("vec4(sqrt(-1.0 - uv.x), 1.0 / f_param(0u), -1.0 / f_param(0u), 1.0)") ==
          std::array{Rgb{255, 255, 255}, Rgb{0, 0, 0}});
    CHECK(over_white("vec4(-0.5, 1e30, 0.0, 0.0)") == std::array{Rgb{0, 255, 255}, Rgb{0, 255, 0}});
}

TEST_CASE("An edit rebuilds only what it changed") {
    Rig rig;
    const Show show;
    project::ShowReader reader(show.folder());
    std::shared_ptr<const render::Plan> plan;
    const auto load = [&](const std::string& second_binding) {
        show.set_bindings(binding("left", inline_effect(effect_with("return vec4(mask);"))) + "," + second_binding);
        plan = rig.plan(reader.read());
        const auto counts = rig.loader.builder().counts();
        return std::array{counts.pipelines, counts.spans, counts.mask_stores, rig.loader.validator().request_count()};
    };
    using Counts = std::array<std::size_t, 4>;
    CHECK(load(binding("right", R"("tint")")) == Counts{2, 2, 1, 1});
    CHECK(load(binding("right", R"("tint")", R"({"color": "#f00"})")) == Counts{2, 2, 1, 1});
    CHECK(load(binding("all", R"("tint")")) == Counts{2, 3, 1, 1});
    CHECK(load(binding("all", R"("flash")")) == Counts{3, 3, 1, 1});
    show.write("pack/left.png", show.read("pack/left.png"));
    CHECK(load(binding("all", R"("flash")")) == Counts{3, 3, 1, 1});
    plan.reset();
    CHECK(rig.device->reserved_bytes() == 0);
}

TEST_CASE("The dense atlas exists only while an effect names it, for up to 256 regions") {
    Rig rig;
    const Show show;
    show.set_masks(std::vector(256, Image::blank({2, 2}, 1)));
    show.set_bindings(binding("0", inline_effect(effect_with("return vec4(mask); // mask_atlas"))));
    CHECK(!rig.plan(show.reading())->dense_masks);
    show.set_bindings(binding("0", inline_effect(effect_with("return textureLoad(mask_atlas, vec2(0), 255, 0);"))));
    CHECK(rig.plan(show.reading())->dense_masks);
    show.set_masks(std::vector(257, Image::blank({2, 2}, 1)));
    CHECK_THAT(rig.refusal(show.reading()), ContainsSubstring("limit of 256"));
}

}  // namespace
}  // namespace limn::test
