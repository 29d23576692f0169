#include "scene/scene.hpp"

#include <algorithm>
#include <ranges>

#include "base/hash.hpp"

namespace limn::scene {

std::size_t pick_choice(std::string_view binding_id, std::uint64_t cycle, std::size_t count) {
    return count <= 1 ? 0 : splitmix64((std::uint64_t{fnv1a32(binding_id)} << 32) ^ cycle) % count;
}

bool Scene::has_sound() const {
    const auto is_heard = [](const std::optional<ImageInput>& image) { return image && image->volume > 0; };
    return sound || std::ranges::any_of(bindings, [&](const Binding& binding) {
               return std::ranges::any_of(binding.images, is_heard);
           });
}

bool Scene::has_same_sources(const Scene& other) const {
    const auto has_same_effect = [](const Binding& a, const Binding& b) {
        return a.effect->wgsl->hash() == b.effect->wgsl->hash() &&
               a.effect->descriptor_text == b.effect->descriptor_text;
    };
    const auto is_same_version = [](const std::shared_ptr<MediaFile>& a, const std::shared_ptr<MediaFile>& b) {
        return a == b || (a && b && a->id() == b->id() && !a->was_overwritten() && !b->was_overwritten());
    };
    return pack == other.pack && text == other.text && identity == other.identity &&
           std::ranges::equal(bindings, other.bindings, has_same_effect) &&
           std::ranges::equal(std::views::values(media), std::views::values(other.media), is_same_version);
}

std::vector<Path> Binding::media_paths() const {
    std::vector<Path> paths;
    for (const std::optional<ImageInput>& image : images) {
        if (image && !image->file.empty()) paths.push_back(image->file);
    }
    return paths;
}

SurfaceMapSet Binding::surface_maps() const {
    SurfaceMapSet maps = effect->wgsl->surface_maps();
    if (!detail.is_constant() || detail.extent() != std::array<double, 2>{}) maps.insert(SurfaceMap::detail);
    return maps;
}

}  // namespace limn::scene
