#include <algorithm>

#include "bench/synthetic_pack.hpp"
#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

constexpr int widest_px = limits::canvas_side_px;

TEST_CASE("Each pixel of the widest and the tallest canvas has its own mask's value, and no trace of the next") {
    Rig rig;
    const Show show;
    for (const Size canvas : {Size{widest_px, 20}, Size{20, widest_px}, Size{widest_px - 3, 20}}) {
        CAPTURE(canvas.width, canvas.height);
        // Slanted gaps give the rectangles insets, all the way to the far end.
        const Image mask =
            painted(canvas, [](int x, int y) { return (x + y) % 97 < 40 || (x + y) % 2 == 0 ? 0 : 255; });
        show.set_masks({mask});
        show.set_bindings(binding(
            "0", inline_effect(effect_with("return vec4(mask, sample_mask(uv), f32(edge_distance(uv) > 0.0), 1.0);"),
                               R"(, "bounds": "mask")")));
        const auto plan = rig.plan(show.reading());
        const std::vector<float> light = rig.composite(*plan, scene::Evaluator().seek(*plan->scene, {{}, {}, {}}));
        REQUIRE(light.size() == 4 * canvas.area());
        std::size_t wrong = 0;
        for (std::size_t at = 0; at < light.size(); ++at)
            wrong += at % 4 != 3 && 255 * light[at] != static_cast<float>(mask.bytes[at / 4]) ? 1 : 0;
        CHECK(wrong == 0);
    }
}

TEST_CASE("1024 soft regions that cover most of the widest canvas hold at most 32 MB") {
    const surface::Pack pack = bench::synthetic_pack({widest_px, 2160}, limits::regions, {.share = 0.9, .soft_px = 8});
    REQUIRE(bench::covered_share(pack) > 0.89);
    std::size_t in_memory = 0;
    for (const surface::Layer& layer : pack.layers) in_memory += layer.mask.stored_bytes();
    CHECK(in_memory <= 32 * limits::megabyte);
    const auto device = must(gpu::Device::open());
    CHECK(must(render::MaskStore::upload(*device, pack)).bytes() <= 32 * limits::megabyte);
}

}  // namespace
}  // namespace limn::test
