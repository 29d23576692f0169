#include "project/effect_files.hpp"

namespace limn::project {

std::array<Path, 2> effect_files(const ShowFolder& show, const std::string& name) {
    return {show.effects / name / "shader.wgsl", show.effects / name / "descriptor.json"};
}

Result<> write_effect(const ShowFolder& show, const scene::Effect& effect, bool with_descriptor) {
    const auto [shader, descriptor] = effect_files(show, effect.name);
    if (with_descriptor) LIMN_TRY(show.replace(descriptor, effect.descriptor_text.value_or("")));
    return show.replace(shader, effect.wgsl->text());
}

Result<> remove_effect(const ShowFolder& show, const std::string& name) {
    for (const Path& file : effect_files(show, name)) LIMN_TRY(show.remove(file));
    // The folder stays if the author keeps anything else in it.
    std::error_code not_empty;
    std::filesystem::remove(show.effects / name, not_empty);
    return {};
}

}  // namespace limn::project
