#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cmath>
#include <numeric>
#include <set>

#include "gpu/readback.hpp"
#include "retro/landscape.hpp"
#include "retro/renderer.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using Catch::Approx;
using filters::Glitch;
namespace landscape = retro::landscape;

struct Bench {
    using Record = std::function<void(gpu::Commands&)>;

    void submit(const Record& record) {
        gpu::Commands commands(*device);
        record(commands);
        uniforms.upload();
        must(commands.submit());
    }

    /// The green of the bare scene, before any glow or tube.
    std::vector<float> lines(double seconds, Size size) {
        const auto target = must(gpu::Picture::create(*device, "lines", size));
        submit([&](gpu::Commands& commands) {
            terrain->draw(commands, uniforms, {.seconds = seconds, .ink = {1, 1, 1, 1}}, target);
        });
        const std::vector<float> rgba = must(gpu::read_half_floats(*device, target));
        std::vector<float> green(size.area());
        for (std::size_t i = 0; i < green.size(); ++i) green[i] = rgba[(4 * i) + 1];
        return green;
    }

    Image through_tube(const Image& rgba, const filters::Tube::Params& params) {
        constexpr auto format = WGPUTextureFormat_RGBA8Unorm;
        const auto source = must(gpu::Picture::create(*device, "source", rgba.size, format));
        const auto target = must(gpu::Picture::create(*device, "target", rgba.size, format));
        source.write(0, rgba.bytes);
        const auto tube = must(filters::Tube::create(*device, {.crt = true}, format));
        submit([&](gpu::Commands& commands) {
            tube.draw(commands, uniforms, params, {.source = &source}, {target.view(), rgba.size});
        });
        return must(gpu::read_rgb(*device, target));
    }

    std::unique_ptr<gpu::Device> device = must(gpu::Device::open());
    gpu::UniformStream uniforms = must(gpu::UniformStream::create(*device));
    std::unique_ptr<retro::Scene> terrain = must(retro::make_scene(*device, "terrain", 0));
};

double mean(std::span<const float> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double mean_change(std::vector<float> from, const std::vector<float>& to) {
    std::ranges::transform(from, to, from.begin(), [](float a, float b) { return std::abs(a - b); });
    return mean(from);
}

Image grey_rgba(Size size, const std::function<int(int, int)>& value) {
    Image image = Image::blank(size, 4);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) std::fill_n(image.at(x, y), 4, value(x, y));
    }
    return image;
}

TEST_CASE_METHOD(Bench, "The GPU draws the grid where the model in doubles puts it, on day 1 and day 30") {
    constexpr Size size{960, 540};
    const double seconds = GENERATE(3.0, 11.9, thirty_days + 0.3);
    const std::vector<float> light = lines(seconds, size);
    const auto matrix = landscape::camera_at(seconds, size).to_clip();
    int checked = 0;
    for (const landscape::Chunk& chunk : landscape::chunks_at(landscape::distance_flown(seconds, 1), 0)) {
        for (int row = 0; row < landscape::cells_deep; ++row) {
            const double local_z = (row * landscape::chunk_depth / landscape::cells_deep) - 90;
            const double z = chunk.z + local_z;
            // Straight ahead and close by, no hill is in the way.
            if (z < -15 || z > -4) continue;
            const double y = landscape::height(0, chunk.logical_z + local_z);
            const auto clip = [&](int axis) {
                return (matrix[4 + axis] * y) + (matrix[8 + axis] * z) + matrix[12 + axis];
            };
            const auto across = static_cast<int>((0.5 + (0.5 * clip(0) / clip(3))) * size.width);
            const auto down = static_cast<int>((0.5 - (0.5 * clip(1) / clip(3))) * size.height);
            if (down >= size.height) continue;
            // Two lines cross at a point, and one alone gives under 0.65.
            CHECK(light[(down * size.width) + across] > 0.7);
            ++checked;
        }
    }
    CHECK(checked >= 4);
}

TEST_CASE_METHOD(Bench, "The terrain moves as smoothly after 30 days as at the start, and over a chunk's wrap") {
    constexpr Size size{320, 180};
    constexpr double step_s = 0.001;
    // The first chunk wraps after 142 units, at 12 a second, and again every 30 s.
    const double start = GENERATE(0.0, thirty_days) + (142.0 / 12) - (3.5 * step_s);
    std::vector<double> changes;
    std::vector<float> before = lines(start, size);
    for (int step = 1; step <= 7; ++step) {
        std::vector<float> now = lines(start + (step * step_s), size);
        changes.push_back(mean_change(std::exchange(before, now), now));
    }
    CHECK(std::ranges::min(changes) > 0);
    CHECK(std::ranges::max(changes) < 1.1 * std::ranges::min(changes));
    // Half the time gives half the change, so it is motion and not noise.
    CHECK(mean_change(before, lines(start + (7.5 * step_s), size)) == Approx(changes.back() / 2).epsilon(0.1));
}

TEST_CASE_METHOD(Bench, "Lines widen with the resolution, and the horizon's light does not flutter") {
    CHECK(mean(lines(5, {2560, 1440})) == Approx(mean(lines(5, {1920, 1080}))).epsilon(0.03));

    // Aliasing would show as jumps from one frame to the next, on top of the steady change.
    constexpr Size size{640, 360};
    std::vector<double> horizon;
    horizon.reserve(12);
    for (int frame = 0; frame < 12; ++frame)
        horizon.push_back(
            mean(std::span<const float>(lines(5 + (frame / 60.0), size)).subspan(640UZ * 112, 640UZ * 24)));
    REQUIRE(horizon[0] > 0.01);
    for (std::size_t i = 2; i < horizon.size(); ++i)
        CHECK(std::abs(horizon[i] - (2 * horizon[i - 1]) + horizon[i - 2]) < 0.005 * horizon[i]);
}

TEST_CASE_METHOD(Bench, "The tube darkens whole rows, dithers what is lit, and leaves black alone") {
    const Image white = through_tube(grey_rgba({8, 1440}, [](int, int) { return 255; }), {.scanlines = 1});
    for (int y = 0; y < 1440; ++y) REQUIRE(pixel(white, 3, y)[1] == (y % 4 == 0 ? 0 : 255));

    // As linear light, 3 of 255 is 28.2 in sRGB.
    const Image dim = through_tube(grey_rgba({64, 64}, [](int, int) { return 3; }), {});
    CHECK(std::set(dim.bytes.begin(), dim.bytes.end()) == std::set<std::uint8_t>{28, 29});
    CHECK(std::accumulate(dim.bytes.begin(), dim.bytes.end(), 0.0) / dim.bytes.size() ==
          Approx(255 * linear_to_srgb(3.0F / 255)).margin(0.08));

    CHECK(std::ranges::max(through_tube(Image::blank({64, 64}, 4), {.scanlines = 0.5, .vignette = 1}).bytes) == 0);
}

TEST_CASE_METHOD(Bench, "Each glitch does its own thing") {
    const Image bar = grey_rgba({400, 100}, [](int x, int) { return x >= 300 && x < 320 ? 255 : 0; });
    const auto with = [&](const Glitch& glitch) {
        return through_tube(bar, {.chroma = 0, .scanlines = 0.4, .glitch = glitch});
    };
    constexpr Rgb white{255, 255, 255};

    const Image torn = with({.kind = Glitch::Kind::tear, .amount = 0.05, .top = 0.4, .bottom = 0.6});
    CHECK((pixel(torn, 290, 50) == white && pixel(torn, 310, 50) == Rgb{}));
    CHECK((pixel(torn, 290, 30) == Rgb{} && pixel(torn, 310, 30) == white));

    CHECK(pixel(with({.kind = Glitch::Kind::flicker, .amount = 0.5}), 310, 50)[0] == Approx(188).margin(1));

    const Image fringed = with({.kind = Glitch::Kind::chroma_spike, .amount = 0.009});
    CHECK((pixel(fringed, 320, 50) == Rgb{255, 0, 0} && pixel(fringed, 319, 50) == Rgb{255, 255, 0}));

    const Image pulsed = with({.kind = Glitch::Kind::scan_pulse, .amount = 2.5});
    CHECK((pixel(pulsed, 310, 48) == Rgb{} && pixel(pulsed, 310, 49) == white));
}

}  // namespace
}  // namespace limn::test
