#pragma once

#include "scene/scene.hpp"

/// Pictures of what an author has to work with, as clients are sent them. All are slow.
namespace limn::control {

/// Each mask as a PNG cropped to its box, on a canvas of this width or less.
[[nodiscard]] Result<nlohmann::json> picture_masks(const surface::Pack& pack, int width);

/// The pack's photo of the surface as a JPEG, or nulls if it has none.
[[nodiscard]] Result<nlohmann::json> picture_surface(const scene::Scene& scene, int width, bool is_bright);

/// The regions, named, over the photo. With any `chosen`, only those, and close up.
[[nodiscard]] Result<nlohmann::json> picture_map(const scene::Scene& scene, std::span<const surface::Slice> chosen);

/// The same picture, of the masks in a result of pack.select, pack.propose or pack.similar.
[[nodiscard]] Result<nlohmann::json> picture_found(const scene::Scene& scene, const nlohmann::json& result);

/// The maps that can be shown as a picture.
enum class MapPicture : std::uint8_t { photo, detail, edges, depth };
inline constexpr Names<4> map_picture_names{"photo", "detail", "edges", "depth"};
/// The detail, the edges or the depth, as a grey JPEG.
[[nodiscard]] Result<nlohmann::json> picture_surface_map(const surface::Pack& pack, MapPicture map, int width);

}  // namespace limn::control
