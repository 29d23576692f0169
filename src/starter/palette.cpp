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
    const Rgb sea(0, 0.4, 0.75);
    const Rgb plum(0.65, 0.02, 0.75);
    return {
        {.light = candle, .main = amber, .second = flame, .accent = cyan, .warm = amber, .shade = sea},
        {.light = ivory, .main = cyan, .second = blue, .accent = magenta, .warm = gold, .shade = blue},
        {.light = candle, .main = amber, .second = flame, .accent = violet, .warm = amber, .shade = violet},
        {.light = ivory, .main = teal, .second = blue, .accent = gold, .warm = gold, .shade = sea},
        {.light = candle, .main = gold, .second = amber, .accent = ruby, .warm = amber, .shade = plum},
        {.light = ivory, .main = magenta, .second = violet, .accent = cyan, .warm = ruby, .shade = indigo},
        {.light = candle, .main = gold, .second = amber, .accent = teal, .warm = amber, .shade = blue},
        {.light = candle, .main = ruby, .second = amber, .accent = violet, .warm = flame, .shade = violet},
        {.light = ivory, .main = cyan, .second = green, .accent = indigo, .warm = gold, .shade = blue},
    };
}

/// How much of a palette's light comes back from the wall. It is a harmonic mean, so that one colour that dies there
/// counts heavily.
float reflected(const Palette& palette, Rgb wall) {
    float sum = 0;
    for (const Rgb light : {palette.main, palette.second, palette.accent, palette.shade})
        sum += (light.r + light.g + light.b) / (glm::dot(light, wall) + 0.001F);
    return 4 / sum;
}

}  // namespace

std::vector<Palette> palettes_for(Rgb wall, std::uint64_t seed) {
    constexpr float min_share_of_best = 0.85F;
    std::vector<Palette> palettes = all_palettes();
    std::vector<float> scores(palettes.size());
    std::ranges::transform(palettes, scores.begin(), [&](const Palette& each) { return reflected(each, wall); });
    std::ranges::sort(scores, std::greater());
    // The margin keeps the third best in, however the compiler rounds.
    const float min_score = std::min(min_share_of_best * scores[0], 0.999F * scores[2]);
    std::erase_if(palettes, [&](const Palette& each) { return reflected(each, wall) < min_score; });
    std::ranges::rotate(palettes, palettes.begin() + static_cast<std::ptrdiff_t>(seed % palettes.size()));
    return palettes;
}

}  // namespace limn::starter
