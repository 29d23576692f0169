#include "shadercheck/thumbnail.hpp"

#include <cmath>

#include "base/clock.hpp"
#include "gpu/readback.hpp"
#include "render/effect_pipeline.hpp"
#include "render/mask_store.hpp"
#include "render/spans.hpp"
#include "render/uniforms.hpp"
#include "shadercheck/placeholder_image.hpp"

namespace limn::shadercheck {

Result<std::string> draw_thumbnail(gpu::Device& device, const gpu::Pipeline& pipeline,
                                   const ThumbnailRequest& thumbnail, const scene::Scalars& scalars,
                                   const std::function<void()>& heartbeat) {
    const Size size = thumbnail.mask.size;
    const surface::Layer layer{
        .id = thumbnail.layer_id, .placement = thumbnail.placement, .mask = surface::Mask(thumbnail.mask)};
    const scene::Scene scene{.pack = std::make_shared<surface::Pack>(surface::Pack{.size = size, .layers = {layer}}),
                             .bindings = {{.members = {0},
                                           .colors = thumbnail.colors,
                                           .image = placeholder_source(),
                                           .extent = {thumbnail.placement.min, thumbnail.placement.max}}}};
    const auto distances = LIMN_TRY(render::Distances::of_first_layer(device, *scene.pack, thumbnail.origin));
    const gpu::Picture image = LIMN_TRY(make_placeholder_image(device));
    render::Uniforms uniforms = LIMN_TRY(render::Uniforms::create(device));
    uniforms
        .fill(
            scene,
            {.transport = {.seconds = 1}, .levels = {1, 1, 1}, .onsets = {1, 1, 1}, .bindings = {{.scalars = scalars}}})
        .front()
        .only_on_mask = thumbnail.only_on_mask ? 1 : 0;
    uniforms.upload();
    const render::MaskStore masks = LIMN_TRY(render::MaskStore::upload(device, *scene.pack));
    const gpu::Texture dense = LIMN_TRY(render::upload_dense_masks(device, *scene.pack));
    const gpu::BindGroup mask_group = LIMN_TRY(masks.bind(device, &dense));
    const std::vector whole{render::Span::of(Rect::covering(size), 0, 0)};
    const gpu::Buffer instances =
        LIMN_TRY(gpu::Buffer::holding<render::Span>(device, "a thumbnail", WGPUBufferUsage_Vertex, whole));
    const gpu::Texture target = LIMN_TRY(
        gpu::Texture::create(device, {.label = "a thumbnail", .size = size, .format = render::composite_format}));

    for (int y = 0, rows = 2; y < size.height;) {
        const Instant began = steady_now();
        gpu::Commands commands(device);
        {
            const gpu::Pass pass = commands.begin_pass("thumbnail", target.view(), gpu::Commands::Start::as_it_is);
            pass.scissor(Rect{0, y, size.width, y + rows}.clipped(Rect::covering(size)));
            pass.use(pipeline);
            uniforms.bind(pass, 0, &image, &distances);
            pass.bind(1, mask_group);
            pass.use_instances(instances);
            pass.draw(4);
        }
        LIMN_TRY(commands.submit());
        device.wait();
        heartbeat();
        y += rows;
        if (steady_now() - began < slice_time / 2) rows *= 2;
    }

    const std::vector<float> light = LIMN_TRY(gpu::read_half_floats(device, target));
    Image picture = Image::blank(size, 3);
    for (std::size_t i = 0; i < size.area(); ++i) {
        const Color shown = scene::rolled_off_srgb({light[4 * i], light[(4 * i) + 1], light[(4 * i) + 2]});
        for (std::size_t channel = 0; channel < 3; ++channel)
            picture.bytes[(3 * i) + channel] = std::lround(255 * shown[channel]);
    }
    return encode_jpeg(picture);
}

}  // namespace limn::shadercheck
