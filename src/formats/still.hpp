#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "formats/image.hpp"
#include "formats/media_file.hpp"
#include "formats/planes.hpp"

/// Pictures that are shown as light. Errors name no file.
namespace limn {

enum class MediaKind : std::uint8_t {
    still,   // For decode_still().
    folder,  // For open_sequence().
    video,   // For an OpenVideo: all else, animated pictures too.
};

/// By content. `name` is the one that the scene gives, since a kept copy has another.
[[nodiscard]] MediaKind media_kind(const MediaFile& file, const Path& name);

/// A part of a file that holds one picture.
[[nodiscard]] Result<std::string> read_picture_bytes(const MediaFile& file, std::uint64_t offset, std::uint64_t bytes);

/// Decodes a photo to Clip::Texels::rgba. One with a side over the limit of a texture is scaled down.
[[nodiscard]] Result<Image> decode_still(std::string_view file);
[[nodiscard]] Result<Image> decode_still(const MediaFile& file);

/// An RGBA image as a clip's frame. It points into the image.
[[nodiscard]] inline Planes as_planes(const Image& rgba) {
    return {{{rgba.bytes.data(), std::ptrdiff_t{4} * rgba.size.width}}};
}

/// From sRGB bytes with straight alpha to Clip::Texels::rgba.
void premultiply(std::span<std::uint8_t> rgba);

}  // namespace limn
