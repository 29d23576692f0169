#pragma once

#include "shadercheck/shader_validator.hpp"
#include "surface/miniature.hpp"

namespace limn::control {

/// Draws the thumbnails of effects. For the edit queue's thread.
class EffectPictures {
public:
    /// An effect with its defaults: on these regions of the pack's surface or, with none, on a made-up wall. Slow.
    [[nodiscard]] Result<nlohmann::json> draw(shadercheck::ShaderValidator& validator,
                                              std::shared_ptr<const scene::Effect> effect, const surface::Pack& pack,
                                              const std::vector<surface::Slice>& members);

private:
    [[nodiscard]] Result<std::string> archive_for(const surface::Pack& pack,
                                                  const std::vector<surface::Slice>& members);

    // The last miniature is kept, since a picker asks for every effect on the same one.
    std::uint64_t pack_hash_ = 0;
    std::vector<surface::Slice> members_;
    std::string archive_;
};

}  // namespace limn::control
