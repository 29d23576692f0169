#include "formats/still.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/bytes.hpp"
#include "base/color.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/picture_file.hpp"
#include "formats/picture_folder.hpp"

namespace limn {
namespace {

/// An animation's control chunk comes before the first pixels.
bool is_animated_png(const MediaFile& file) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t framing_bytes = 12;
    std::array<char, 8> chunk{};
    for (std::uint64_t offset = signature_bytes; file.read_at(offset, chunk).value_or(0) == chunk.size();) {
        const std::string_view type(&chunk[4], 4);
        if (type == "acTL" || type == "IDAT") return type == "acTL";
        offset += framing_bytes + number_at({chunk.data(), chunk.size()}, 0, 4);
    }
    return false;
}

bool is_still(const MediaFile& file, std::string_view head, const Path& name) {
    constexpr int webp_animation_flag = 2;
    switch (picture_kind(head)) {
        case PictureKind::png: return !is_animated_png(file);
        // Raw Motion JPEG is one JPEG after another. So is a phone's photo with its depth map, so only the name tells.
        case PictureKind::jpeg: return !in_lower_case(name.extension().string()).starts_with(".mjp");
        case PictureKind::tiff: return true;
        case PictureKind::webp: return head.substr(12, 4) != "VP8X" || (head[20] & webp_animation_flag) == 0;
        case PictureKind::heif: return !head.contains("msf1") && !head.contains("avis");
        default: return false;
    }
}

Image with_four_channels(Image image) {
    if (image.channels == 4) return image;
    Image rgba = Image::blank(image.size, 4);
    const int step = image.channels < 3 ? 0 : 1;
    const std::uint8_t* in = image.bytes.data();
    for (std::uint8_t *out = rgba.bytes.data(), *end = out + rgba.bytes.size(); out < end; out += 4) {
        out[0] = in[0];
        out[1] = in[step];
        out[2] = in[step + step];
        out[3] = image.channels == 2 ? in[1] : 255;
        in += image.channels;
    }
    return rgba;
}

}  // namespace

MediaKind media_kind(const MediaFile& file, const Path& name) {
    std::string head(64, '\0');
    if (!file.read_at(0, head)) return MediaKind::video;
    if (PictureFolder::is_start_of_index(head)) return MediaKind::folder;
    return is_still(file, head, name) ? MediaKind::still : MediaKind::video;
}

Result<std::string> read_picture_bytes(const MediaFile& file, std::uint64_t offset, std::uint64_t bytes) {
    if (bytes > limits::image_file_bytes) {
        return fail(Code::too_large, "is {} bytes, over the limit of {} MB", bytes,
                    limits::image_file_bytes / limits::megabyte);
    }
    std::string content(bytes, '\0');
    if (LIMN_TRY(file.read_at(offset, content)) < bytes) return fail(Code::invalid, "was changed while it was read");
    return content;
}

Result<Image> decode_still(std::string_view file) {
    Image image = LIMN_TRY(decode_picture(file, PictureUse::photo)).image;
    const Size size = within_side_limit(image.size, limits::side_px);
    // Colours are premultiplied before they are averaged, so that those of transparent pixels do not bleed.
    if (image.channels % 2 == 1) return with_four_channels(resized(std::move(image), size));
    image = with_four_channels(std::move(image));
    premultiply(image.bytes);
    return resized(std::move(image), size);
}

Result<Image> decode_still(const MediaFile& file) {
    const std::string bytes = LIMN_TRY(read_picture_bytes(file, 0, file.bytes()));
    if (file.was_overwritten()) return fail(Code::invalid, "was changed while it was read");
    return decode_still(bytes);
}

void premultiply(std::span<std::uint8_t> rgba) {
    static const auto by_alpha = [] {
        std::vector<std::array<std::uint8_t, 256>> table(256);
        for (int value = 0; value < 256; ++value) {
            const float light = srgb_to_linear(static_cast<float>(value) / 255);
            for (int alpha = 0; alpha < 256; ++alpha)
                table[alpha][value] = std::lround(255 * linear_to_srgb(light * static_cast<float>(alpha) / 255));
        }
        return table;
    }();
    for (std::size_t at = 0; at < rgba.size(); at += 4) {
        const std::uint8_t alpha = rgba[at + 3];
        for (std::size_t c = 0; alpha != 255 && c < 3; ++c) rgba[at + c] = by_alpha[alpha][rgba[at + c]];
    }
}

}  // namespace limn
