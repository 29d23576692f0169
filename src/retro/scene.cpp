#include "retro/scene.hpp"

#include "filters/lcg.hpp"
#include "retro/scene_list.hpp"
#include "retro/settings.hpp"
#include "retro/shader_files.hpp"

namespace limn::retro {

#define LIMN_DECLARE_MAKER(name) MakeScene make_##name;
LIMN_RETRO_SCENES(LIMN_DECLARE_MAKER)

Result<std::unique_ptr<Scene>> make_scene(gpu::Device& device, std::string_view choice, std::uint32_t seed) {
#define LIMN_MAKER_OF(name) &make_##name,
    constexpr std::array makers{LIMN_RETRO_SCENES(LIMN_MAKER_OF)};
    std::size_t index = std::ranges::find(scene_choices(), choice) - scene_choices().begin();
    if (index >= makers.size()) index = static_cast<std::size_t>(filters::Lcg(seed).next() * makers.size());
    return makers[index](device, seed);
}

ViewBlock ViewBlock::of(const Camera& camera, const Color& ink) {
    const Size size = camera.screen;
    return {.to_clip = camera.to_clip(),
            .eye = camera.position,
            .focal_px = camera.focal_px(),
            .ink = ink,
            .size = {static_cast<float>(size.width), static_cast<float>(size.height)},
            .line_px = camera.focal_px() / 600};
}

std::string beam_shader(std::initializer_list<std::string_view> files) {
    std::string wgsl(text_of(shader_files, "beam.wgsl"));
    for (const std::string_view file : files) wgsl += text_of(shader_files, file);
    return wgsl;
}

}  // namespace limn::retro
