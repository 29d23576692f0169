#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

#include "base/json.hpp"
#include "retro_settings/settings.hpp"
#include "surface/pack.hpp"

namespace limn::scene {

/// What an effect's `image` input shows: a generator, on the leg's clock.
struct ImageSource {
    enum class Placement : std::uint8_t { region, canvas };

    /// Sources with the same key show the same picture, and are drawn once.
    using Key = std::tuple<retro::Settings, int, int>;
    [[nodiscard]] Key key() const { return {generator, size.width, size.height}; }

    retro::Settings generator;
    Placement placement = Placement::region;
    /// The pixels that it is drawn with.
    Size size;
};

/// Nothing for null, for what cannot be shown, and after an error. Its size is left to picture_size().
[[nodiscard]] std::optional<ImageSource> read_image_source(const json::Node& node);

/// Enough to fill the canvas, or any of these layers' boxes, pixel for pixel.
[[nodiscard]] Size picture_size(ImageSource::Placement placement, const surface::Pack& pack,
                                std::span<const surface::Slice> members);

}  // namespace limn::scene
