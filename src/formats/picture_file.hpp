#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/image.hpp"

/// The one reader of masks, labels, photos and stills. It chooses a decoder by the file's content.
namespace limn {

/// 64 megapixels, which is 8192 x 8192.
inline constexpr std::int64_t max_picture_pixels = std::int64_t{64} << 20;

enum class PictureUse : std::uint8_t {
    mask,    // The values are the file's own.
    labels,  // The same, and 16-bit grey is kept whole as well.
    photo,   // The colours are converted to sRGB.
};

enum class PictureKind : std::uint8_t { other, png, jpeg, tiff, webp, heif };

struct DecodedPicture {
    /// With straight alpha.
    Image image;
    /// Only for labels in 16-bit grey. The two channels are each number's low and high byte.
    Image grey16;
    /// Its compression leaves ripples in flat areas.
    bool is_lossy = false;
    /// What a decoder leaves for decode_picture() to apply: an EXIF orientation, and an ICC profile.
    int orientation = 1;
    std::string profile;
};

/// The picture is upright. Of an animation it is the first frame. One that is over the limit is refused before any
/// memory is taken for its pixels. Errors name no file.
[[nodiscard]] Result<DecodedPicture> decode_picture(std::string_view file, PictureUse use);
[[nodiscard]] Result<DecodedPicture> read_picture_file(const Path& path, PictureUse use);

/// The first 64 bytes are enough.
[[nodiscard]] PictureKind picture_kind(std::string_view file);

// The rest is for decoders.

[[nodiscard]] Result<> check_picture_size(std::int64_t width, std::int64_t height);
[[nodiscard]] std::unexpected<Error> unknown_picture(std::string_view file);
/// Leaves RGBA as it is, or as RGB if every pixel is opaque.
void drop_opaque_alpha(Image& rgba);
/// From 16-bit grey, low byte first, with or without alpha.
[[nodiscard]] DecodedPicture from_grey16(Image wide);

[[nodiscard]] Result<DecodedPicture> decode_png(std::string_view file, PictureUse use);
[[nodiscard]] Result<DecodedPicture> decode_jpeg(std::string_view file);

/// Sets the decoder of all but PNG and JPEG. Its libraries are large, so it lives in src/media, which the screensaver
/// and the benchmark do not link. Call it before any thread starts.
using PictureDecoder = Result<DecodedPicture> (*)(std::string_view file, PictureUse use);
void set_decoder_of_other_pictures(PictureDecoder decoder);

}  // namespace limn
