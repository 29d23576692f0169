#include "formats/sequence_check.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "formats/picture_file.hpp"
#include "formats/picture_folder.hpp"
#include "formats/still.hpp"

namespace limn {
namespace {

/// What lies past the picture's end, or cannot be read, is zeros.
std::string part_of_frame(const MediaFile& folder, const PictureFolder::Entry& picture, std::uint64_t at,
                          std::size_t count) {
    std::string part(count, '\0');
    if (at < picture.bytes) {
        const std::size_t within = std::min<std::uint64_t>(count, picture.bytes - at);
        std::ignore = folder.read_at(picture.offset + at, std::span(part).first(within));
    }
    return part;
}

bool is_jpeg_within_limit(const MediaFile& folder, const PictureFolder::Entry& picture) {
    constexpr int max_segments = 256;
    std::uint64_t at = 2;
    for (int segment = 0; segment < max_segments; ++segment) {
        const std::string head = part_of_frame(folder, picture, at, 9);
        const std::size_t marker = number_at(head, 0, 2);
        if (marker < 0xFFC0) return false;
        // The starts of a baseline, an extended and a progressive frame.
        if (marker <= 0xFFC2) return check_picture_size(number_at(head, 7, 2), number_at(head, 5, 2)).has_value();
        at += 2 + number_at(head, 2, 2);
    }
    return false;
}

/// Frames that follow each other take about as many bytes.
bool is_like_its_neighbours(std::span<const PictureFolder::Entry> pictures, std::size_t index) {
    const std::uint64_t bytes = pictures[index].bytes;
    const std::uint64_t before = pictures[index - 1].bytes;
    const std::uint64_t after = index + 1 < pictures.size() ? pictures[index + 1].bytes : before;
    return 10 * bytes > 9 * std::min(before, after) && bytes < 4 * std::max(before, after);
}

bool seems_sound(const MediaFile& folder, std::span<const PictureFolder::Entry> pictures, std::size_t index) {
    constexpr std::size_t end_bytes = 32;
    const PictureFolder::Entry& picture = pictures[index];
    if (picture.bytes < end_bytes) return false;
    const std::string head = part_of_frame(folder, picture, 0, end_bytes);
    const auto ends_with = [&](std::string_view marker) {
        return part_of_frame(folder, picture, picture.bytes - end_bytes, end_bytes).contains(marker);
    };
    switch (picture_kind(head)) {
        case PictureKind::png:
            return ends_with("IEND") && check_picture_size(number_at(head, 16, 4), number_at(head, 20, 4));
        case PictureKind::jpeg: return ends_with("\xFF\xD9") && is_jpeg_within_limit(folder, picture);
        // The others have no end marker.
        default: return is_like_its_neighbours(pictures, index);
    }
}

Result<Image> decode_frame(const MediaFile& folder, const PictureFolder::Entry& picture) {
    return decode_image(LIMN_TRY(read_picture_bytes(folder, picture.offset, picture.bytes)));
}

}  // namespace

std::vector<Error> check_sequence(const MediaFile& folder) {
    // A camera may leave out every end marker, and a load must not then decode the whole folder.
    constexpr int max_decoded = 8;
    const auto pictures = PictureFolder::read_index(folder).value_or(std::vector<PictureFolder::Entry>());
    std::vector<Error> faults;
    int decoded = 0;
    for (std::size_t index = 1; index < pictures.size() && decoded < max_decoded; ++index) {
        if (seems_sound(folder, pictures, index)) continue;
        ++decoded;
        if (const Result<Image> image = decode_frame(folder, pictures[index]); !image)
            faults.push_back(image.error().within(printable(pictures[index].name)));
    }
    return faults;
}

}  // namespace limn
