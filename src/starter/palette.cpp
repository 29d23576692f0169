#include "starter/palette.hpp"

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>

namespace limn::starter {
namespace {

/// Warm and cool ones alternate, so that neighbours in a playlist differ.
std::vector<Palette> all_palettes() {
    const Rgb amber(1, 0.36, 0.04);
    const Rgb gold(1, 0.55, 0.08);
    const Rgb flame(1, 0.1, 0.02);
    const Rgb ruby(1, 0.03, 0.22);
    const Rgb magenta(0.9, 0.04, 0.6);
    const Rgb violet(0.42, 0.03, 1);
    const Rgb indigo(0.14, 0.05, 1);
    const Rgb blue(0.01, 0.14, 1);
    const Rgb cyan(0, 0.6, 1);
    const Rgb teal(0, 0.75, 0.7);
    const Rgb green(0.05, 1, 0.4);
    const Rgb candle(1, 0.76, 0.42);
    const Rgb ivory(1, 0.9, 0.72);
    return {
        {candle, amber, flame, cyan, amber, blue},     {ivory, cyan, blue, magenta, gold, blue},
        {candle, amber, flame, violet, amber, indigo}, {ivory, teal, blue, gold, gold, blue},
        {candle, gold, amber, ruby, amber, violet},    {ivory, magenta, violet, cyan, ruby, indigo},
        {candle, gold, amber, teal, gold, blue},       {candle, ruby, amber, violet, flame, indigo},
        {ivory, green, cyan, indigo, gold, blue},
    };
}

/// How much of a palette's light comes back from the wall. The main colour counts most.
float reflected(const Palette& palette, Rgb wall) {
    const auto share = [&](Rgb light) { return glm::dot(light, wall) / (light.r + light.g + light.b); };
    return (0.45F * share(palette.main)) + (0.3F * share(palette.second)) + (0.25F * share(palette.accent));
}

}  // namespace

std::vector<Palette> palettes_for(Rgb wall, std::uint64_t seed) {
    constexpr float least_share_of_best = 0.8F;
    std::vector<Palette> palettes = all_palettes();
    std::vector<float> scores(palettes.size());
    std::ranges::transform(palettes, scores.begin(), [&](const Palette& each) { return reflected(each, wall); });
    std::ranges::sort(scores, std::greater());
    // The margin keeps the third best in, however the compiler rounds.
    const float least = std::min(least_share_of_best * scores[0], 0.999F * scores[2]);
    std::erase_if(palettes, [&](const Palette& each) { return reflected(each, wall) < least; });
    std::ranges::rotate(palettes, palettes.begin() + static_cast<std::ptrdiff_t>(seed % palettes.size()));
    return palettes;
}

}  // namespace limn::starter
