#include "formats/picture_file.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/color_profile.hpp"
#include "formats/exif.hpp"

namespace limn {
namespace {

Result<DecodedPicture> refuse_other_picture(std::string_view file, PictureUse /*use*/) {
    return unknown_picture(file);
}

PictureDecoder decode_other_picture = refuse_other_picture;

/// JPEG has no alpha, so four channels are inks.
Result<DecodedPicture> decode_jpeg_as_light(std::string_view file, PictureUse use) {
    DecodedPicture picture = LIMN_TRY(decode_jpeg(file));
    if (picture.image.channels == 4) {
        picture.image = cmyk_to_srgb(picture.image, use == PictureUse::photo ? picture.profile : "");
        picture.profile.clear();
    }
    return picture;
}

Result<DecodedPicture> decode_as_stored(std::string_view file, PictureUse use) {
    switch (picture_kind(file)) {
        case PictureKind::png: return decode_png(file, use);
        case PictureKind::jpeg: return decode_jpeg_as_light(file, use);
        default: return decode_other_picture(file, use);
    }
}

/// The first box lists the brands that a file conforms to.
bool has_heif_brand(std::string_view file) {
    if (file.size() < 16 || file.substr(4, 4) != "ftyp") return false;
    constexpr Names<6> brands{"mif1", "msf1", "heic", "heix", "avif", "avis"};
    const std::string_view box = file.substr(0, static_cast<unsigned char>(file[3]));
    return std::ranges::any_of(brands, [&](std::string_view brand) { return box.contains(brand); });
}

}  // namespace

Result<DecodedPicture> decode_picture(std::string_view file, PictureUse use) {
    DecodedPicture picture = LIMN_TRY(decode_as_stored(file, use));
    if (use == PictureUse::photo && !picture.profile.empty()) convert_to_srgb(picture.image, picture.profile);
    picture.image = upright(std::move(picture.image), picture.orientation);
    picture.grey16 = use == PictureUse::labels ? upright(std::move(picture.grey16), picture.orientation) : Image();
    return picture;
}

Result<DecodedPicture> read_picture_file(const Path& path, PictureUse use) {
    return decode_picture(LIMN_TRY(read_file(path, limits::image_file_bytes)), use)
        .transform_error([&](const Error& error) { return error.within(path.string()); });
}

PictureKind picture_kind(std::string_view file) {
    using namespace std::string_view_literals;
    constexpr std::array tiff_signatures{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
    if (file.starts_with("\x89PNG")) return PictureKind::png;
    if (file.starts_with("\xFF\xD8")) return PictureKind::jpeg;
    if (std::ranges::contains(tiff_signatures, file.substr(0, 4))) return PictureKind::tiff;
    if (file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP") return PictureKind::webp;
    return has_heif_brand(file) ? PictureKind::heif : PictureKind::other;
}

Result<> check_picture_size(std::int64_t width, std::int64_t height) {
    constexpr std::int64_t max_side = 65535;
    if (width < 1 || height < 1) return fail(Code::invalid, "{}x{} has a side under 1 px", width, height);
    if (width > max_picture_pixels / height)
        return fail(Code::too_large, "{}x{} is over the limit of {} megapixels", width, height,
                    max_picture_pixels >> 20);
    if (std::max(width, height) > max_side)
        return fail(Code::too_large, "{}x{} is over the limit of {} px a side", width, height, max_side);
    return {};
}

std::unexpected<Error> unknown_picture(std::string_view file) {
    return fail(Code::invalid, "is {}; expected a PNG, JPEG, HEIC, WebP or TIFF image",
                file.empty() ? "empty" : "of another kind");
}

void drop_opaque_alpha(Image& rgba) {
    std::vector<std::uint8_t>& bytes = rgba.bytes;
    for (std::size_t at = 3; at < bytes.size(); at += 4) {
        if (bytes[at] != 255) return;
    }
    for (std::size_t pixel = 0; pixel < rgba.size.area(); ++pixel) {
        for (std::size_t c = 0; c < 3; ++c) bytes[(3 * pixel) + c] = bytes[(4 * pixel) + c];
    }
    bytes.resize(3 * rgba.size.area());
    rgba.channels = 3;
}

DecodedPicture from_grey16(Image wide) {
    DecodedPicture picture{.image = Image::blank(wide.size, wide.channels / 2)};
    for (std::size_t at = 0; at < picture.image.bytes.size(); ++at)
        picture.image.bytes[at] = (wide.bytes[2 * at] + (256 * wide.bytes[(2 * at) + 1]) + 128) / 257;
    if (wide.channels == 2) picture.grey16 = std::move(wide);
    return picture;
}

void set_decoder_of_other_pictures(PictureDecoder decoder) {
    decode_other_picture = decoder;
}

}  // namespace limn
