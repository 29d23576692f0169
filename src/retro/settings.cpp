#include "retro/settings.hpp"

#include "retro/scene_list.hpp"

namespace limn::retro {

std::span<const std::string_view> scene_choices() {
#define LIMN_NAME_OF(name) #name,
    static constexpr auto choices = std::to_array<std::string_view>({LIMN_RETRO_SCENES(LIMN_NAME_OF) "random"});
    return choices;
}

Settings read_settings(const json::Node& node, std::string_view scene_key) {
    Settings settings;
    if (const json::Node scene = node[scene_key]; scene.is_set())
        settings.scene = scene_choices()[scene.choice<std::size_t>(scene_key, scene_choices()).value_or(0)];
    if (const json::Node preset = node["preset"]; preset.is_set())
        settings.preset = preset.choice<std::size_t>("preset", preset_ids).value_or(settings.preset);
    if (const json::Node speed = node["speed"]; speed.is_set())
        settings.speed = speed.choice<Speed>("speed", speed_names).value_or(settings.speed);
    settings.crt_intensity = node["crtIntensity"].number(settings.crt_intensity);
    if (settings.crt_intensity < 0 || settings.crt_intensity > 1) node["crtIntensity"].expected("a number from 0 to 1");
    settings.seed = static_cast<std::uint32_t>(node["seed"].integer(0));
    return settings;
}

}  // namespace limn::retro
