#pragma once

#include <optional>
#include <vector>

#include "formats/json.hpp"
#include "scene/scene.hpp"

/// A binding's `select` object.
namespace limn::scene {

/// Checks what needs no pack: the types of its keys, and that its pick is well formed.
void check_selector_shape(const json::Node& select);

/// The layers that it selects: sorted, each once.
[[nodiscard]] std::vector<surface::Slice> read_members(const json::Node& select, const surface::Pack& pack,
                                                       const std::vector<surface::Group>& groups);

[[nodiscard]] std::optional<Pick> read_pick(const json::Node& select, const std::vector<surface::Slice>& members,
                                            const surface::Pack& pack);

}  // namespace limn::scene
