#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "surface/mask.hpp"
#include "surface/photo.hpp"

namespace limn::surface {

/// A layer's position in its pack.
using Slice = std::uint32_t;

/// One named region of the surface.
struct Layer {
    std::string id;
    std::optional<std::string> label;
    std::vector<std::string> tags;
    std::int64_t z = 0;
    /// What it adds to the depth, from -1 to 1.
    double relief = 0;
    Placement placement;
    Mask mask;

    /// As the manifest gives them, in pixels, or empty.
    std::vector<double> stated_bbox;
    std::vector<double> stated_centroid;
    std::vector<double> source_box;
    std::string mask_path;
    /// Where the top left of a cropped mask lies. With none, the file is of the whole canvas.
    std::optional<std::array<int, 2>> mask_at;
    /// The file's bytes.
    std::string mask_file;

    /// In [0, 1), from the id alone, so that it survives cutting the surface again.
    [[nodiscard]] float seed() const;
    /// False too for one that is empty or inverted.
    [[nodiscard]] bool has_source_box() const;
    /// The corners of the box that an image is placed in: its source box, or else its own.
    [[nodiscard]] std::array<Uv, 2> image_target(Size canvas) const;
};

struct Group {
    std::string id;
    std::vector<Slice> members;

    bool operator==(const Group&) const = default;
};

/// A surface cut into regions. It keeps the files that it was made from, so that it can outlive them. Shared, and
/// never changed, once it is loaded.
struct Pack {
    Size size;
    std::vector<Layer> layers;
    std::vector<Group> groups;
    /// pack.json as typed.
    std::string manifest;
    /// Of the manifest, the mask files and the maps.
    std::uint64_t hash = 0;
    /// Null if it has none.
    std::shared_ptr<const Photo> photo;
    std::optional<MapFile> depth;

    /// The photo in RGB, at the pack's size. Null if it has none that can be used. The first call decodes it.
    [[nodiscard]] const Image* photo_image() const { return photo ? photo->image() : nullptr; }
    /// The files of the photo and the depth.
    [[nodiscard]] std::vector<const MapFile*> map_files() const;
    /// Whether it has a depth map or any relief.
    [[nodiscard]] bool has_depth() const;
    [[nodiscard]] std::optional<Slice> find_layer(std::string_view id) const;
    [[nodiscard]] std::vector<std::string_view> layer_ids() const;
    /// The corners of the box round these layers' own. There is at least one.
    [[nodiscard]] std::array<Uv, 2> box_round(std::span<const Slice> slices) const;
};

}  // namespace limn::surface
