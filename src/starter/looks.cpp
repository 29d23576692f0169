#include "starter/looks.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <optional>

namespace limn::starter {
namespace {

constexpr std::string_view on_kick = R"({ "driver": "audio.onset", "band": "low", "decay": 0.2 })";
constexpr std::string_view after_kick = R"({ "driver": "audio.onset", "band": "low", "ramp": 1.6 })";
constexpr std::string_view each_two_bars = R"({ "driver": "clock.bars", "n": 2 })";
constexpr std::string_view each_four_bars = R"({ "driver": "clock.bars", "n": 4 })";

// Opacity stops at 0 and 1, so these two add up to 1. The second is up for the middle half of each 12 bars, in which
// `second_position` goes from 0 to 1.
constexpr std::string_view first_turn = R"({ "driver": "clock.bars", "n": 12, "shape": "sine", "range": [4, -3] })";
constexpr std::string_view second_turn = R"({ "driver": "clock.bars", "n": 12, "shape": "sine", "range": [-3, 4] })";
constexpr std::string_view second_position = R"({ "driver": "clock.bars", "n": 12, "range": [-0.5, 1.5] })";

using Extra = std::optional<Binding>;

Binding on_body(const Survey& wall, const std::string& effect, std::vector<Member> params,
                std::vector<Member> keys = {}) {
    return {effect, wall.parts.body, effect, std::move(params), std::move(keys)};
}

/// Nothing if the wall has no such part.
Extra on_part(const Survey& wall, Part part, std::string id, std::string effect, std::vector<Member> params,
              std::vector<Member> keys = {}) {
    const auto found = wall.parts.named.find(part);
    if (found == wall.parts.named.end()) return std::nullopt;
    return Binding{std::move(id), found->second, std::move(effect), std::move(params), std::move(keys)};
}

/// The two main bindings, and the first two extras that the wall has a part for.
std::vector<Binding> with_extras(Binding first, Binding second, std::initializer_list<Extra> extras) {
    std::vector<Binding> bindings{std::move(first), std::move(second)};
    for (const Extra& extra : extras) {
        if (extra && bindings.size() < 4) bindings.push_back(*extra);
    }
    return bindings;
}

std::vector<Member> with_detail(const Survey& wall, double amount) {
    if (!wall.has_photo) return {};
    return {Member("detail", amount)};
}

/// With no photo, the surface is taken to be white, and needs less light.
double gain_for(const Survey& wall, double gain) {
    return wall.has_photo ? gain : 0.65 * gain;
}

Extra lit_windows(const Survey& wall) {
    if (wall.parts.has_single_windows)
        return on_part(wall, Part::window, "windows", "rooms", {{"layout", 1}, {"gain", gain_for(wall, 1.6)}});
    const Rgb warm(1, 0.55, 0.16);
    return on_part(wall, Part::window, "windows", "noiseDrift",
                   {{"color0", warm}, {"color1", 0.4F * warm}, {"color2", warm}, {"color3", Rgb(1, 0.8, 0.45)}});
}

/// Light that climbs a trunk or pillars.
Extra climbing(const Survey& wall, Part part, const Palette& palette, double period) {
    return on_part(wall, part, part == Part::trunk ? "trunk" : "pillars", "sapFlow",
                   {{"period", period},
                    {"spacing", 0.5},
                    {"grain", part == Part::trunk ? 0.7 : 0.15},
                    {"color", glm::mix(palette.main, palette.light, 0.25F)},
                    {"base", 0.1F * palette.second}},
                   with_detail(wall, 0.8));
}

Extra night_sky(const Survey& wall) {
    return on_part(wall, Part::sky, "sky", "starField", {{"gain", 0.65}});
}

Extra moving_water(const Survey& wall, const Palette& palette) {
    return on_part(
        wall, Part::water, "shallows", "ripple",
        {{"period", 6}, {"y", 0}, {"squash", 5}, {"color", 0.5F * palette.main}, {"base", 0.05F * palette.shade}},
        with_detail(wall, 1));
}

Extra lit_ground(const Survey& wall, const Palette& palette) {
    return on_part(
        wall, Part::ground, "ground", "spotlight",
        {{"y", 0.1}, {"squash", 2.5}, {"size", 1.2}, {"color", 0.3F * palette.main}, {"glow", 0.1F * palette.shade}},
        with_detail(wall, 1));
}

/// The palette's own colour that is furthest from its lamp's.
Rgb coolest(const Palette& palette) {
    return palette.main.r < palette.accent.r ? palette.main : palette.accent;
}

Binding color_wash(const Survey& wall, const Palette& palette) {
    const bool has_tones = wall.has_photo && wall.texture != Texture::plain;
    return on_body(wall, has_tones ? "recolor" : "noiseDrift",
                   {{"period", 48},
                    has_tones ? Member("contrast", 1.3) : Member("offset", 0),
                    {"gain", gain_for(wall, 0.16)},
                    {"color0", palette.shade},
                    {"color1", 0.25F * palette.shade},
                    {"color2", palette.shade},
                    {"color3", 0.7F * coolest(palette)}});
}

/// The closer the edges are, the thinner the tubes, so that there is black between them.
Binding neon_tubes(const Survey& wall, const Palette& palette) {
    return on_body(wall, "neon",
                   {{"envelope", on_kick},
                    {"width", std::clamp(0.15 * wall.edge_spacing, 0.0025, 0.008)},
                    {"glow", std::clamp(0.3 * wall.edge_spacing, 0.004, 0.04)},
                    {"shortest", wall.edge_spacing < 0.025F ? 0.16 : 0.08},
                    {"gain", gain_for(wall, 1.9)},
                    {"color0", palette.main},
                    {"color1", palette.second},
                    {"color2", palette.accent},
                    {"color3", palette.main}});
}

Binding contour_scan(const Survey& wall, const Palette& palette) {
    return on_body(wall, "depthScan",
                   {{"phase", each_four_bars},
                    {"period", 0},
                    {"contours", wall.has_depth ? 48.0 : 32.0},
                    {"gain", gain_for(wall, 1.5)},
                    {"color", palette.light},
                    {"trail", palette.main},
                    {"base", palette.accent}});
}

Binding first_illusion(const Survey& wall, const Palette& palette) {
    if (wall.texture == Texture::organic) {
        return on_body(wall, "water",
                       {{"period", 16},
                        {"color", 1.3F * coolest(palette)},
                        {"base", 0.1F * palette.shade},
                        {"glint", 1.3F * palette.light}},
                       {{"opacity", first_turn}});
    }
    return on_body(wall, "stones",
                   {{"period", 6},
                    {"size", 0.125},
                    {"gain", gain_for(wall, 1.5)},
                    {"color", palette.light},
                    {"side", palette.warm},
                    {"shadow", 0.1F * palette.shade}},
                   {{"opacity", first_turn}});
}

Binding second_illusion(const Survey& wall, const Palette& palette) {
    // Cracks are lost among leaves.
    if (wall.parts.is_plant) {
        std::vector<Member> keys = with_detail(wall, 0.5);
        keys.emplace_back("opacity", second_turn);
        return on_body(wall, "fire", {{"height", 1}, {"gain", gain_for(wall, 1.4)}}, keys);
    }
    const auto in_its_turn = [&](const std::string& effect, std::vector<Member> params) {
        params.insert(params.begin(), {Member("position", second_position), Member("period", 0)});
        return on_body(wall, effect, std::move(params), {{"opacity", second_turn}});
    };
    if (wall.texture == Texture::organic) {
        return in_its_turn("cracks", {{"ember", 0.9F * palette.warm * palette.warm},
                                      {"color", 1.4F * palette.warm},
                                      {"core", 1.5F * palette.light},
                                      {"base", 0.12F * glm::mix(palette.shade, palette.light, 0.15F)}});
    }
    return in_its_turn("crumble", {{"gain", gain_for(wall, 1.3)},
                                   {"color", 0.8F * palette.light},
                                   {"glow", 0.8F * coolest(palette)},
                                   {"core", 1.3F * glm::mix(coolest(palette), palette.light, 0.5F)}});
}

}  // namespace

Design calm_look(const Survey& wall, const Palette& palette) {
    const Binding lamp = on_body(wall, "lamp",
                                 {{"period", 24},
                                  {"size", 0.46},
                                  {"gain", gain_for(wall, 2)},
                                  {"color", glm::mix(palette.light, palette.warm, 0.45F)},
                                  {"glow", palette.warm},
                                  {"fill", 0.06F * palette.shade}});
    return {"lamplight",
            "A lamp wanders over deep colour.",
            {0.2F * palette.shade, palette.warm, palette.light},
            with_extras(lamp, color_wash(wall, palette),
                        {lit_windows(wall), climbing(wall, Part::trunk, palette, 8), moving_water(wall, palette),
                         night_sky(wall), lit_ground(wall, palette),
                         on_part(wall, Part::door, "doors", "spotlight", {{"y", 0.9}, {"gain", 0.7}},
                                 with_detail(wall, 0.8))})};
}

Design rhythm_look(const Survey& wall, const Palette& palette) {
    const bool is_built = wall.texture == Texture::built;
    // The rings are broad and slow. With several crests to a kick, the flash limit would act.
    const Binding rings = on_body(wall, "ripple",
                                  {{"position", after_kick},
                                   {"period", 0},
                                   {"y", 0.9},
                                   {"wavelength", 0.5},
                                   {"flood", 0},
                                   {"color", 0.4F * coolest(palette)}},
                                  with_detail(wall, 1));
    const Extra windows = on_part(wall, Part::window, "windows", "chase",
                                  {{"phase", each_two_bars},
                                   {"period", 0},
                                   {"tail", 0.45},
                                   {"scatter", 1},
                                   {"color", palette.light},
                                   {"trail", 0.7F * palette.accent},
                                   {"base", Rgb(0)}},
                                  with_detail(wall, 0.7));
    return {"rhythm",
            is_built ? "Neon traces its edges, and jumps on the kick." : "Contours sweep it, and the kick sends rings.",
            {palette.accent, palette.second, palette.main},
            with_extras(is_built ? neon_tubes(wall, palette) : contour_scan(wall, palette), rings,
                        {windows, climbing(wall, Part::pillar, palette, 2), climbing(wall, Part::trunk, palette, 2),
                         moving_water(wall, palette), lit_ground(wall, palette), night_sky(wall)})};
}

Design illusion_look(const Survey& wall, const Palette& palette) {
    std::string description = "Its blocks slide out, and it falls apart.";
    if (wall.texture == Texture::organic) description = "Light pours down it, and it cracks open.";
    if (wall.parts.is_plant) description = "Rain pours through it, and it catches fire.";
    return {"illusion",
            description,
            {palette.light, palette.warm, coolest(palette)},
            with_extras(first_illusion(wall, palette), second_illusion(wall, palette),
                        {climbing(wall, Part::trunk, palette, 4), moving_water(wall, palette), night_sky(wall),
                         lit_ground(wall, palette)})};
}

}  // namespace limn::starter
