#pragma once

#include <nlohmann/json_fwd.hpp>

#include "project/show_reader.hpp"
#include "render/plan.hpp"

namespace limn::bench {

/// A scene that has `effect` on every region.
[[nodiscard]] nlohmann::json one_binding_of(const nlohmann::json& effect);
/// A show that has no files, but perhaps a folder of effects.
[[nodiscard]] project::ParsedScene reading_of(std::shared_ptr<const surface::Pack> pack, const nlohmann::json& scene,
                                              const Path& effects = "no effects folder");
[[nodiscard]] Result<std::shared_ptr<const render::Plan>> plan_of(gpu::Device& device, project::ParsedScene reading);

}  // namespace limn::bench
