#include "starter/starter.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/color.hpp"
#include "starter/looks.hpp"

namespace limn::starter {
namespace {

std::string hex_of(Rgb color) {
    const auto byte = [](float light) { return std::lround(255 * linear_to_srgb(light)); };
    return fmt::format("#{:02x}{:02x}{:02x}", byte(color.r), byte(color.g), byte(color.b));
}

}  // namespace

Suggestion suggest(const surface::Pack& pack, const Options& options) {
    const Survey wall = survey(pack, options.identity);
    const std::vector<Palette> palettes = palettes_for(wall.color, wall.seed);
    Suggestion suggestion;
    std::vector<std::string> names;
    for (const auto design_look : {calm_look, rhythm_look, illusion_look}) {
        const Design design = design_look(wall, palettes[names.size()]);
        names.push_back(design.name);
        suggestion.looks.push_back({design.name,
                                    design.description,
                                    {hex_of(design.swatch[0]), hex_of(design.swatch[1]), hex_of(design.swatch[2])},
                                    write_scene(design.bindings, options)});
    }
    suggestion.playlist = write_playlist(names, options);
    return suggestion;
}

}  // namespace limn::starter
