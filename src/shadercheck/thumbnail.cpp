#include "shadercheck/thumbnail.hpp"

#include <algorithm>
#include <cmath>

#include "base/clock.hpp"
#include "gpu/readback.hpp"
#include "render/effect_pipeline.hpp"
#include "render/mask_store.hpp"
#include "render/spans.hpp"
#include "render/uniforms.hpp"
#include "shadercheck/placeholder_image.hpp"
#include "surface/on_surface.hpp"
#include "surface/pack_file.hpp"

namespace limn::shadercheck {
namespace {

/// One binding on all the regions. It has no effect, since the pipeline is compiled already.
Result<scene::Scene> thumbnail_scene(const ThumbnailRequest& thumbnail) {
    Report report;
    auto pack = surface::load_archive(thumbnail.pack, "a thumbnail's pack", report);
    if (!pack) return fail(Code::invalid, "{}", report.text());
    scene::Binding binding{.members = std::vector<surface::Slice>(pack->layers.size()),
                           .colors = thumbnail.colors,
                           .images = placeholder_sources()};
    std::ranges::generate(binding.members, [slice = surface::Slice{0}]() mutable { return slice++; });
    binding.extent = pack->box_round(binding.members);
    binding.plane = scene::Plane::of_box(binding.extent[0], binding.extent[1]);
    return scene::Scene{.pack = std::make_shared<surface::Pack>(*std::move(pack)), .bindings = {binding}};
}

Result<Image> read_as_srgb(gpu::Device& device, const gpu::Texture& target) {
    const std::vector<float> light = LIMN_TRY(gpu::read_half_floats(device, target));
    Image picture = Image::blank(target.size(), 3);
    for (std::size_t i = 0; i < picture.size.area(); ++i) {
        const Color shown = scene::rolled_off_srgb({light[4 * i], light[(4 * i) + 1], light[(4 * i) + 2]});
        for (std::size_t channel = 0; channel < 3; ++channel)
            picture.bytes[(3 * i) + channel] = std::lround(255 * shown[channel]);
    }
    return picture;
}

}  // namespace

Result<std::string> draw_thumbnail(gpu::Device& device, const gpu::Pipeline& pipeline, const scene::WgslText& wgsl,
                                   const ThumbnailRequest& thumbnail, const scene::Scalars& scalars,
                                   const std::function<void()>& heartbeat) {
    const scene::Scene scene = LIMN_TRY(thumbnail_scene(thumbnail));
    const surface::Pack& pack = *scene.pack;
    const std::vector<surface::Slice>& members = scene.bindings.front().members;
    heartbeat();

    render::Uniforms uniforms = LIMN_TRY(render::Uniforms::create(device));
    const scene::FrameValues values{.transport = {.seconds = 1},
                                    .levels = {1, 1, 1},
                                    .onsets = {1, 1, 1},
                                    .bindings = {{.scalars = scalars, .detail = thumbnail.detail}}};
    uniforms.fill(scene, values).front().only_on_mask =
        thumbnail.bounds == scene::Bounds::mask && thumbnail.reach == 0 ? 1 : 0;
    uniforms.upload();
    const gpu::Picture image = LIMN_TRY(make_placeholder_image(device));
    render::Distances::FieldCache fields;
    const render::Distances::Need need{
        .members = members,
        .edges = wgsl.uses_edge_distance(),
        .paths_from = wgsl.uses_path_distance() ? std::optional(thumbnail.origin) : std::nullopt};
    const auto distances = LIMN_TRY(render::Distances::build(device, pack, need, fields));
    heartbeat();

    const render::MaskStore masks = LIMN_TRY(render::MaskStore::upload(device, pack));
    std::optional<gpu::Texture> dense;
    if (wgsl.names("mask_atlas")) dense = LIMN_TRY(render::upload_dense_masks(device, pack));
    scene::SurfaceMapSet needed = wgsl.surface_maps();
    needed.insert(scene::SurfaceMap::detail);
    Report none;
    const auto maps = LIMN_TRY(render::SurfaceMaps(device, scene.pack).textures(needed, none));
    const gpu::BindGroup mask_group = LIMN_TRY(masks.bind(device, dense ? &*dense : nullptr, maps));
    const auto spans = LIMN_TRY(render::Spans::build(device, pack, {members, thumbnail.bounds, thumbnail.reach}));
    const gpu::Texture target = LIMN_TRY(
        gpu::Texture::create(device, {.label = "a thumbnail", .size = pack.size, .format = render::composite_format}));

    for (int y = 0, rows = 2; y < pack.size.height;) {
        const Instant began = steady_now();
        gpu::Commands commands(device);
        {
            const gpu::Pass pass = commands.begin_pass("thumbnail", target.view(), gpu::Commands::Start::as_it_is);
            pass.scissor(Rect{0, y, pack.size.width, y + rows}.clipped(Rect::covering(pack.size)));
            pass.use(pipeline);
            uniforms.bind(pass, 0, {&image, &image, &image, &image}, &distances);
            pass.bind(1, mask_group);
            spans.draw(pass, thumbnail.reach, std::nullopt);
        }
        LIMN_TRY(commands.submit());
        device.wait();
        heartbeat();
        y += rows;
        if (steady_now() - began < slice_time / 2) rows *= 2;
    }

    Image picture = LIMN_TRY(read_as_srgb(device, target));
    if (thumbnail.is_on_surface) picture = surface::on_surface(pack, std::move(picture), surface::usual_ambient);
    return encode_jpeg(picture);
}

}  // namespace limn::shadercheck
