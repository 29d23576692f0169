#include "scene/post.hpp"

#include <utility>

namespace limn::scene {

std::shared_ptr<const Effect> post_effect(PostKind kind) {
    Effect effect{.kind = Effect::Kind::built_in, .name = std::string(post_names[std::to_underlying(kind)])};
    effect.origin = "the post effect " + effect.name;
    const auto add = [&](const char* name, std::size_t slot, double usual) {
        effect.descriptor.inputs.push_back({.name = name, .slot = slot, .default_scalar = usual});
    };
    if (kind == PostKind::bloom) {
        add("strength", bloom_input::strength, 0.6);
        add("threshold", bloom_input::threshold, 0.05);
        add("radius", bloom_input::radius, 0.6);
    } else {
        add("scanlines", crt_input::scanlines, 0.55);
        add("chroma", crt_input::chroma, 0.0015);
        add("vignette", crt_input::vignette, 0.35);
        add("glitch", crt_input::glitch, 0);
    }
    return std::make_shared<Effect>(std::move(effect));
}

}  // namespace limn::scene
