#include "gpu/filter.hpp"

#include "gpu/pipeline.hpp"
#include "gpu/shader_files.hpp"

namespace limn::gpu {

std::string_view fullscreen_wgsl() {
    return text_of(shader_files, "fullscreen.wgsl");
}

Result<Filter> Filter::create(const Device& device, const Spec& spec) {
    const BindGroupLayout uniforms = UniformStream::layout(device);
    const BindGroupLayout picture = Picture::layout(device);
    std::vector layouts(1 + spec.pictures, picture.get());
    layouts[0] = uniforms.get();
    const std::string wgsl = fmt::format("{}{}", spec.wgsl, fullscreen_wgsl());
    Filter filter;
    filter.label_ = spec.label;
    filter.pipeline_ =
        LIMN_TRY(make_pipeline(device, {.label = spec.label, .wgsl = wgsl, .layouts = layouts, .format = spec.format}));
    return filter;
}

void Filter::draw(const Pass& pass, std::initializer_list<const Picture*> pictures) const {
    pass.use(pipeline_);
    for (std::uint32_t group = 1; const Picture* picture : pictures) pass.bind(group++, picture->group());
    pass.draw(3);
}

}  // namespace limn::gpu
