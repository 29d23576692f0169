#include "render/fullscreen.hpp"

#include "gpu/filter.hpp"
#include "render/shader_files.hpp"

namespace limn::render {

Result<FullscreenShader> FullscreenShader::create(const gpu::Device& device, std::string_view file,
                                                  WGPUTextureFormat format, std::initializer_list<gpu::Slot> slots) {
    FullscreenShader shader;
    shader.file_ = file;
    shader.layout_ = gpu::make_layout(device, slots);
    const std::string wgsl = fmt::format("{}{}", text_of(shader_files, file), gpu::fullscreen_wgsl());
    shader.pipeline_ = LIMN_TRY(
        gpu::make_pipeline(device, {.label = file, .wgsl = wgsl, .layouts = {shader.layout_.get()}, .format = format}));
    return shader;
}

Result<> FullscreenShader::bind(const gpu::Device& device, std::initializer_list<gpu::Bound> resources) {
    group_ = LIMN_TRY(gpu::make_bind_group(device, layout_, resources));
    return {};
}

void FullscreenShader::draw(gpu::Commands& commands, WGPUTextureView target) const {
    const gpu::Pass pass = commands.begin_pass(file_, target);
    pass.use(pipeline_);
    pass.bind(0, group_);
    pass.draw(3);
}

}  // namespace limn::render
