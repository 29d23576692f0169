#include <future>

#include "gpu/readback.hpp"
#include "images/kinds.hpp"
#include "render/compositor.hpp"
#include "render/final_pass.hpp"
#include "render/plan_builder.hpp"
#include "scene/scene_file.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using SharedPlan = std::shared_ptr<const render::Plan>;

std::string still_on(std::string_view layer, std::string_view file) {
    return binding(layer, R"("videoClip")", fmt::format(R"({{"image": {{"clip": "{}", "fit": "cover"}}}})", file));
}

/// A builder with a small budget. Its scenes use only built-in effects, which need no vetting.
struct StillsRig {
    static constexpr std::size_t budget = 64 * limits::megabyte;

    void write_still(const Path& name, int grey, Size size = {8, 8}) const {
        must(write_png(show / name, painted(size, [&](int, int) { return grey; })));
    }

    Result<SharedPlan> build(const std::shared_ptr<const scene::Scene>& scene) {
        return builder.build(scene, std::vector(scene->bindings.size(), scene::Bounds::mask));
    }

    /// A compositor with the final pass and the target that show it.
    struct View {
        explicit View(gpu::Device& device)
            : compositor(must(render::Compositor::create(device))),
              final_pass(must(render::FinalPass::create(device, WGPUTextureFormat_RGBA8Unorm))),
              output(device, {}) {}

        render::Compositor compositor;
        render::FinalPass final_pass;
        gpu::OffscreenOutput output;
    };

    /// Draws and captures the plan, and returns the grey of the pixel at (16, 16).
    int draw(View& view, const render::Plan& plan) const {
        scene::Evaluator evaluator;
        const auto target = must(must(view.output.acquire(plan.scene->pack->size)));
        gpu::Commands commands(*device);
        must(view.compositor.draw(commands, plan, evaluator.evaluate(*plan.scene, {{}, {}, {}})));
        must(view.final_pass.draw(commands, {.composite = view.compositor.composite(), .masters = {}, .output = {}},
                                  target));
        must(commands.submit());
        return undithered_pixel(must(gpu::read_rgb(*device, view.output.texture())), 16, 16)[0];
    }

    Show show;
    project::ShowReader reader{show.folder()};
    std::unique_ptr<gpu::Device> device = must(gpu::Device::open(budget));
    render::PlanBuilder builder{*device};
};

TEST_CASE_METHOD(StillsRig,
                 "Plans that fill the GPU memory budget can be drawn as live, design, incoming and capture") {
    constexpr Size canvas{512, 512};
    show.set_masks({box_mask(canvas, Rect::covering(canvas))});
    const auto grey_of = [](std::size_t index) { return static_cast<int>(255 - index); };
    std::vector<SharedPlan> plans;
    std::string refusal;
    while (refusal.empty()) {
        REQUIRE(plans.size() < 100);
        write_still("a.png", grey_of(plans.size()), canvas);
        show.write("scene.json", replaced(scene_with(still_on("0", "a.png")), R"("bindings")",
                                          R"("post": [{"id": "glow", "effect": "bloom", "opacity": 0}], "bindings")"));
        const auto plan = build(reader.read().scene);
        if (plan) REQUIRE((*plan)->warnings.empty());
        if (plan) plans.push_back(*plan);
        if (!plan) refusal = plan.error().message;
    }
    CHECK_THAT(refusal, ContainsSubstring("a.png") && ContainsSubstring("over the GPU memory budget of 64 MB"));
    REQUIRE(plans.size() > 20);

    // The first two views have the memory of the output and of a capture. The others are only composited.
    std::array views{View(*device), View(*device)};
    for (std::size_t index = 0; index < views.size(); ++index)
        CHECK(draw(views[index], *plans[index]) == grey_of(index));
    std::array others{must(render::Compositor::create(*device)), must(render::Compositor::create(*device))};
    gpu::Commands commands(*device);
    for (render::Compositor& compositor : others) {
        scene::Evaluator evaluator;
        must(compositor.draw(commands, *plans.back(), evaluator.evaluate(*plans.back()->scene, {{}, {}, {}})));
    }
    const auto readback = must(gpu::Readback::record(*device, commands, views[1].output.texture()));
    must(commands.submit());
    CHECK(device->reserved_bytes() <= budget);

    plans.resize(plans.size() - 2);
    CHECK(build(reader.read().scene));
}

TEST_CASE_METHOD(StillsRig, "A still keeps only its texture, which files with the same content share") {
    write_still("a.png", 200, {1024, 1024});
    show.write("b.png", show.read("a.png"));
    show.set_bindings(still_on("left", "a.png") + "," + still_on("right", "b.png"));
    const SharedPlan plan = must(build(reader.read().scene));
    CHECK(device->reserved_bytes() / limits::megabyte == 4);
}

TEST_CASE_METHOD(StillsRig, "A scene that is given a kept copy shows it, whatever is now at the path") {
    write_still("a.png", 200);
    show.set_bindings(still_on("left", "a.png"));
    auto before = reader.read().scene;
    CHECK(before->has_same_sources(*reader.read().scene));
    const std::string id = before->media.at(show / "a.png")->id();
    must(before->media.at(show / "a.png")->keep_as(show / "kept.media", true, [] { return true; }));
    const FileStamps stamps = reader.read().files;
    write_still("a.png", 100);
    CHECK(stamps.changed());
    CHECK(!before->has_same_sources(*reader.read().scene));

    scene::Scene frozen{.pack = before->pack, .text = before->text, .folder = before->folder};
    before.reset();
    frozen.media[show / "a.png"] = must(MediaFile::open_copy(show / "kept.media", id));
    frozen.media[show / "unused.png"] = nullptr;
    Report report;
    FileStamps files;
    const auto document = must(json::Document::parse(frozen.text, "frozen", report));
    const auto thawed = std::make_shared<scene::Scene>(
        scene::resolve_scene(document.root(), frozen, reader.effects(), report, files, images::kinds()));
    CHECK(thawed->media.size() == 1);
    View view(*device);
    CHECK(draw(view, *must(build(thawed))) == 200);
    CHECK(draw(view, *must(build(reader.read().scene))) == 100);
}

TEST_CASE_METHOD(StillsRig, "Two threads build plans at once, and the plans share their parts") {
    write_still("a.png", 200);
    show.set_bindings(still_on("left", "a.png") + "," + binding("all", R"("edgeGlow")") + "," +
                      binding("right", R"("videoClip")", R"({"image": {"generator": "terrain"}})"));
    const auto scene = reader.read().scene;
    for (int round = 0; round < 4; ++round) {
        auto other = std::async(std::launch::async, [&] { return build(scene); });
        const SharedPlan first = must(build(scene));
        const SharedPlan second = must(other.get());
        CHECK(first->masks == second->masks);
        for (std::size_t index = 0; index < first->draws.size(); ++index) {
            const auto parts = [&](const SharedPlan& plan) {
                const render::Draw& each = plan->draws[index];
                return std::array<const void*, 4>{each.pipeline.get(), each.spans.get(), each.distances.get(),
                                                  each.images[0].get()};
            };
            CHECK(parts(first) == parts(second));
        }
    }
    CHECK(builder.pipelines_alive() == 0);
    CHECK(device->reserved_bytes() == 0);
}

}  // namespace
}  // namespace limn::test
