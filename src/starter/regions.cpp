#include "starter/regions.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"

namespace limn::starter {
namespace {

/// English, German, French and Spanish. No word is a colour, since `limn pack photo` names its patches by those.
constexpr auto part_words = std::to_array<std::pair<Part, std::string_view>>({
    {Part::window, " window win pane fenster fenetre fenêtre ventana "},
    {Part::door, " door doorway entrance portal tür tuer porte puerta "},
    {Part::pillar, " pillar column pilaster säule saeule colonne pilier columna pilar "},
    {Part::trunk, " trunk branch branches bough stem bark stamm tronc tronco "},
    {Part::foliage, " leaf leaves foliage canopy tree bush bushes hedge laub baum feuille arbre hoja arbol "},
    {Part::rock, " rock boulder cliff fels felsen rocher roca "},
    {Part::water, " water lake pond pool river sea wasser eau agua "},
    {Part::ground, " ground street road pavement grass lawn boden suelo "},
    {Part::sky, " sky background backdrop himmel ciel cielo "},
});

/// "leftWindows_02" gives "left" and "windows".
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words(1);
    bool follows_lower_case = false;
    for (const char letter : name) {
        const bool is_upper = letter >= 'A' && letter <= 'Z';
        const bool is_lower = (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80;
        if (!is_lower && (!is_upper || follows_lower_case)) words.emplace_back();
        if (is_upper || is_lower) words.back() += letter;
        follows_lower_case = is_lower;
    }
    std::erase(words, "");
    return words;
}

/// The last word that is known decides, so that "tree_trunk" is a trunk.
std::optional<Part> part_named(std::string_view name) {
    std::optional<Part> named;
    for (const std::string& typed : words_of(name)) {
        const std::string word = in_lower_case(typed);
        const std::string singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
        for (const auto& [part, words] : part_words) {
            if (words.contains(" " + word + " ") || words.contains(" " + singular + " ")) named = part;
        }
    }
    return named;
}

std::optional<Part> part_of(const surface::Layer& layer, const surface::Identity& identity) {
    std::optional<Part> part = part_named(layer.id);
    if (!part) part = part_named(identity.label_of(layer).value_or(""));
    for (const std::string& tag : layer.tags) {
        if (!part) part = part_named(tag);
    }
    return part;
}

Shape shape_of(const surface::Mask& mask, Size canvas) {
    const surface::Placement& box = mask.placement();
    const double width = (box.max.u - box.min.u) * canvas.width;
    const double height = (box.max.v - box.min.v) * canvas.height;
    const double fill = static_cast<double>(mask.lit_pixels()) / std::max(width * height, 1.0);
    if (fill > 0.6 && height >= 4 * width) return Shape::upright;
    const bool is_small = std::max(width, height) < 0.45 * std::min(canvas.width, canvas.height);
    return fill > 0.82 && is_small && width < 3 * height ? Shape::opening : Shape::other;
}

Rgb mean_color(const surface::Mask& mask, Size canvas, const Image& photo) {
    constexpr int steps = 32;
    const surface::Placement& box = mask.placement();
    const std::array<float, 256>& linear = surface::linear_of_bytes();
    Rgb sum(0);
    float weights = 0;
    for (int row = 0; row < steps; ++row) {
        for (int column = 0; column < steps; ++column) {
            const double u = box.min.u + ((box.max.u - box.min.u) * (column + 0.5) / steps);
            const double v = box.min.v + ((box.max.v - box.min.v) * (row + 0.5) / steps);
            const float weight = mask.at(static_cast<int>(u * canvas.width), static_cast<int>(v * canvas.height));
            if (weight == 0) continue;
            const std::uint8_t* pixel =
                photo.at(std::min(static_cast<int>(u * photo.size.width), photo.size.width - 1),
                         std::min(static_cast<int>(v * photo.size.height), photo.size.height - 1));
            sum += weight * Rgb(linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]);
            weights += weight;
        }
    }
    return sum / std::max(weights, 1.0F);
}

}  // namespace

std::vector<Region> describe_regions(const surface::Pack& pack, const surface::Identity& identity, const Image* photo) {
    std::vector<Region> regions;
    regions.reserve(pack.layers.size());
    for (const surface::Layer& layer : pack.layers) {
        regions.push_back({static_cast<double>(layer.mask.lit_pixels()), shape_of(layer.mask, pack.size),
                           part_of(layer, identity),
                           photo != nullptr ? mean_color(layer.mask, pack.size, *photo) : Rgb(1)});
    }
    for (const surface::Group& group : identity.merged_groups(pack)) {
        const std::optional<Part> part = part_named(group.id);
        for (const surface::Slice slice : group.members) {
            if (!regions[slice].part) regions[slice].part = part;
        }
    }
    return regions;
}

}  // namespace limn::starter
