#include "scene/scene.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace limn::scene {

std::size_t pick_choice(std::string_view binding_id, std::uint64_t cycle, std::size_t count) {
    return count <= 1 ? 0 : splitmix64((std::uint64_t{fnv1a32(binding_id)} << 32) ^ cycle) % count;
}

bool Scene::has_same_sources(const Scene& other) const {
    return pack == other.pack && text == other.text && identity == other.identity &&
           std::ranges::equal(bindings, other.bindings, [](const Binding& a, const Binding& b) {
               return a.effect->wgsl->hash() == b.effect->wgsl->hash() &&
                      a.effect->descriptor_text == b.effect->descriptor_text &&
                      (a.clip() == nullptr || b.clip() == nullptr || a.clip()->stamp == b.clip()->stamp);
           });
}

}  // namespace limn::scene
