#pragma once

#include <span>

#include "scene/image_source.hpp"

namespace limn::images {

/// Every kind of image, for scene::resolve_scene(). The file kinds/NAME.cpp adds one, by defining
/// `scene::ImageKind NAME_kind()` in this namespace.
[[nodiscard]] std::span<const scene::ImageKind> kinds();

}  // namespace limn::images
