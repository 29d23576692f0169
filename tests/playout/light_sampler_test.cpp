#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <numbers>

#include "bench/synthetic_pack.hpp"
#include "playout/player.hpp"
#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

using SampledLight = render::LightSampler::Light;

/// The weighted mean, over one light's samples, of a function of a pixel's centre.
double sampled_mean(const render::SamplePoints& points, std::size_t light, Size canvas,
                    const std::function<double(double x, double y)>& value) {
    double mean = 0;
    for (std::size_t index = light > 0 ? points.ends()[light - 1] : 0; index < points.ends()[light]; ++index) {
        const auto [u, v, weight] = points.samples()[index];
        mean += weight * value(1.0 * u * canvas.width, 1.0 * v * canvas.height);
    }
    return mean;
}

TEST_CASE("A region's samples give its mask-weighted mean, however it is striped") {
    const Size canvas{650, 370};
    const surface::Pack pack = bench::synthetic_pack(canvas, 5, {.share = 1, .soft_px = 9});
    const std::vector<std::function<double(double, double)>> pictures{
        [](double x, double y) { return (x + y) / 1020; }, [](double x, double) { return static_cast<int>(x) % 2; },
        [](double, double y) { return static_cast<int>(y) % 16 < 3; },
        [](double x, double) { return static_cast<int>(x) % 16 < 3; }};
    for (surface::Slice slice = 0; slice < pack.layers.size(); ++slice) {
        render::SamplePoints points(canvas, 1);
        points.add_region(pack, {&slice, 1});
        const Image mask = pack.layers[slice].mask.dense();
        for (const auto& picture : pictures) {
            double sum = 0;
            double total = 0;
            for (int y = 0; y < canvas.height; ++y) {
                for (int x = 0; x < canvas.width; ++x) {
                    sum += *mask.at(x, y) * picture(x + 0.5, y + 0.5);
                    total += *mask.at(x, y);
                }
            }
            CHECK_THAT(sampled_mean(points, 0, canvas, picture), Catch::Matchers::WithinAbs(sum / total, 0.015));
        }
    }
}

TEST_CASE("A thin line that moves along a strip always gives it the same light") {
    const Size canvas{1000, 500};
    const int pixels = 37;
    render::SamplePoints points(canvas, 1);
    points.add_line(std::array<Uv, 3>{{{0, 0.1}, {0.3, 0.4}, {1, 0.4}}}, 0, pixels);
    const double slanted = std::hypot(300, 150);
    for (int column = 0; column < canvas.width; column += 7) {
        double lit_length = 0;
        for (int pixel = 0; pixel < pixels; ++pixel) {
            lit_length += (slanted + 700) / pixels * sampled_mean(points, pixel, canvas, [&](double x, double) {
                              return std::floor(x) == column;
                          });
        }
        CHECK_THAT(lit_length, Catch::Matchers::WithinAbs(column < 300 ? slanted / 300 : 1, 0.13));
    }
}

TEST_CASE("A radius is round on a wide canvas, and stops at its edge") {
    const Size canvas{16384, 1000};
    render::SamplePoints points(canvas, 5);
    points.add_disc({0.5, 0.5}, 0.2);
    points.add_disc({0, 0.5}, 0.02);
    points.add_disc({1, 1}, 0);
    points.add_line(std::array<Uv, 2>{{{0, 0.5}, {0.1, 0.5}}}, 0.1, 1);
    points.add_line(std::array<Uv, 2>{{{1, 1}, {1, 1}}}, 0, 1);
    const auto is_near = [&](std::size_t light, double expected, const auto& value) {
        return std::abs(sampled_mean(points, light, canvas, value) - expected) < 0.5;
    };
    CHECK(is_near(0, 200.0 * 2 / 3, [](double x, double y) { return std::hypot(x - 8192, y - 500); }));
    CHECK(is_near(1, 20 * 4 / (3 * std::numbers::pi), [](double x, double) { return x; }));
    CHECK(is_near(3, 500.0 / 9, [](double, double y) { return std::abs(y - 500); }));
    for (const std::size_t light : {2, 4}) CHECK(is_near(light, 16383.5 + 999.5, std::plus()));
}

/// A window that is hidden or unplugged.
struct NoWindow : gpu::Output {
    [[nodiscard]] WGPUTextureFormat format() const override { return WGPUTextureFormat_RGBA8Unorm; }
    Result<std::optional<gpu::Target>> acquire(Size /*content*/) override { return std::nullopt; }
    void present() override {}
};

/// The real player, with a sampler of the region "left", of a point between the regions, and of a strip across both.
struct SampledWall {
    SampledWall() {
        state.live = leg(1, "uv.x, 0.5, 4.0");
        state.design = leg(2, "0.0, 1.0, 0.0");
        render::SamplePoints points(Show::size, 4);
        points.add_region(*state.live.plan->scene->pack, std::array<surface::Slice, 1>{0});
        points.add_disc({0.5, 0.5}, 0.1);
        points.add_line(std::array<Uv, 2>{{{0, 0.5}, {1, 0.5}}}, 0, 2);
        points.add_region(*state.live.plan->scene->pack, {});
        state.light_sampler =
            must(render::LightSampler::create(*rig.device, must(render::LightSampler::compile(*rig.device)), points));
    }

    playout::Leg leg(std::uint64_t id, std::string_view light) {
        show.set_bindings(
            binding("all", inline_effect(effect_with(fmt::format("return vec4({}, 1.0) * mask;", light)))));
        return {.id = id, .plan = rig.plan(show.reading())};
    }

    /// The light of a frame comes back during a later one.
    std::optional<render::LightSampler::Reading> read(
        std::chrono::milliseconds period = std::chrono::milliseconds(20)) {
        player->render_state.put(state);
        for (int frame = 0; frame < 2; ++frame) {
            REQUIRE(must(player->frame(now += period)) == playout::Player::Frame::hidden);
            rig.device->wait();
        }
        return state.light_sampler->take();
    }

    void check_lights(const std::vector<SampledLight>& expected) {
        const render::LightSampler::Reading reading = must(read());
        CHECK(now - reading.shown_at <= std::chrono::milliseconds(20));
        for (std::size_t index = 0; index < 3 * expected.size(); ++index) {
            CAPTURE(index);
            CHECK_THAT(reading.lights.at(index / 3)[index % 3],
                       Catch::Matchers::WithinAbs(expected[index / 3][index % 3], 0.002));
        }
    }

    Rig rig;
    Show show;
    NoWindow window;
    std::unique_ptr<playout::Player> player = must(playout::Player::create(*rig.device, window));
    playout::RenderState state;
    Instant now{};
};

TEST_CASE_METHOD(SampledWall,
                 "Fixtures sample live with its masters and its fade, with no window and a still picture") {
    check_lights({{0.25F, 0.5F, 1}, {}, {0.125F, 0.25F, 0.5F}, {0.375F, 0.25F, 0.5F}, {}});
    CHECK(!state.light_sampler->take());

    std::ignore = read(std::chrono::seconds(1));
    const std::uint64_t composites = player->take_report().live_composites;
    state.live.knobs = std::make_shared<Knobs>(Knobs{.masters = {.brightness = 0.125}});
    check_lights({{0.03125F, 0.0625F, 0.5F}});
    CHECK(player->take_report().live_composites == composites);

    state.incoming = leg(3, "1.0, 0.0, 0.0");
    // The reading is of the first frame or of the second, so the fade is too slow for that to matter.
    state.fade = {now - std::chrono::hours(1), std::chrono::hours(2)};
    check_lights({{0.5156F, 0.03125F, 0.25F}});

    state.scheduled_blackout = {.is_on = true, .from = 0};
    std::ignore = read();
    CHECK(!read());
}

}  // namespace
}  // namespace limn::test
