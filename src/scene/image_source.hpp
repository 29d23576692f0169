#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "formats/json.hpp"
#include "platform/file_stamps.hpp"
#include "retro_settings/settings.hpp"
#include "surface/pack.hpp"

namespace limn::scene {

/// A video or a still.
struct ClipSource {
    Path file;
    double rate = 1;
    /// As it was when the scene was read.
    FileStamps stamp;
};

/// The light of an earlier binding.
struct LayerRef {
    std::size_t binding = 0;
};

/// What an effect's `image` input shows. Generators and clips follow the leg's clock.
struct ImageSource {
    enum class Placement : std::uint8_t { region, canvas };
    /// Whether all of the picture is seen, or all of its box is filled.
    enum class Fit : std::uint8_t { contain, cover };

    /// Each is null for the other kinds.
    [[nodiscard]] const retro::Settings* generator() const { return std::get_if<retro::Settings>(&content); }
    [[nodiscard]] const ClipSource* clip() const { return std::get_if<ClipSource>(&content); }
    [[nodiscard]] const LayerRef* layer() const { return std::get_if<LayerRef>(&content); }

    std::variant<retro::Settings, ClipSource, LayerRef> content;
    Placement placement = Placement::region;
    Fit fit = Fit::cover;
    /// The pixels that it is drawn with. A clip has its own, which only its file knows.
    Size size;
};

/// Where an image input stands.
struct ImageContext {
    /// What a clip's path is from.
    Path folder;
    /// The ids of all the scene's bindings, and which of them this is.
    std::span<const std::string> ids;
    std::size_t binding = 0;
};

/// Nothing for null, and after an error. Its size is left to picture_size().
[[nodiscard]] std::optional<ImageSource> read_image_source(const json::Node& node, const ImageContext& context);

/// Enough to fill the canvas, or any of these layers' boxes, pixel for pixel.
[[nodiscard]] Size picture_size(ImageSource::Placement placement, const surface::Pack& pack,
                                std::span<const surface::Slice> members);

}  // namespace limn::scene
