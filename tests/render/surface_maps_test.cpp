#include "surface/pack_file.hpp"
#include "tests/support/rig.hpp"

namespace limn::test {
namespace {

struct PhotographedShow {
    PhotographedShow() {
        must(write_png(show / "pack/photo.png", box_mask(Show::size, {10, 10, 50, 20})));
        show.write("pack/pack.json", R"({"version": 1, "projector_resolution": [64, 32], "source_capture": "photo.png",
            "layers": [{"id": "left", "mask": "left.png", "relief": 0.1}]})");
    }

    std::shared_ptr<const render::Plan> plan_of(std::string_view value, std::string_view before = "") {
        const std::string wgsl = std::string(before) + effect_with(fmt::format("return vec4({}) * mask;", value));
        show.set_bindings(binding("all", inline_effect(wgsl)));
        return rig.plan(show.reading());
    }

    Rig rig;
    Show show;
};

TEST_CASE_METHOD(PhotographedShow, "A map is made only if an effect names it, and once for each pack") {
    auto plan = plan_of("surface_edge(uv)", "fn surface_edge(uv: vec2<f32>) -> f32 { return 1.0; } // surface_color\n");
    CHECK(plan->surface_maps->made_count() == 0);
    plan = plan_of("surface_detail(uv)");
    CHECK(plan->surface_maps->made_count() == 1);
    CHECK(plan->surface_maps->bytes() == Show::size.area());
    plan = plan_of("surface_edge(uv) + surface_depth(uv)");
    CHECK(plan->surface_maps->made_count() == 3);
    plan = plan_of("1.0");
    plan = plan_of("surface_detail(uv) * surface_edge(uv)");
    CHECK(plan->surface_maps->made_count() == 3);
}

TEST_CASE_METHOD(PhotographedShow, "A pack's archive has its maps, and one that was made without them still opens") {
    surface::Pack pack = *show.reading().scene->pack;
    Report report;
    const surface::Pack whole = must(surface::load_archive(surface::archive_of(pack), "archive", report));
    CHECK(whole.hash == pack.hash);
    REQUIRE(whole.photo);
    CHECK((*whole.photo->image() == *pack.photo->image()));

    pack.photo.reset();
    const surface::Pack bare = must(surface::load_archive(surface::archive_of(pack), "archive", report));
    CHECK(!bare.photo);
    CHECK(bare.hash != whole.hash);
    CHECK(report.problems().empty());
}

}  // namespace
}  // namespace limn::test
