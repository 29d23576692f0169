#include "media/picture_ffmpeg.hpp"

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "media/container.hpp"
#include "media/frame_format.hpp"
#include "media/frame_image.hpp"
#include "media/gif.hpp"
#include "media/heif_alpha.hpp"

namespace limn::media {
namespace {

Result<Frame> decode_alone(const AVStream& stream, const AVPacket* packet) {
    if (packet == nullptr || (packet->flags & AV_PKT_FLAG_CORRUPT) != 0) return fail(Code::invalid, "is cut off");
    const Codec codec = LIMN_TRY(open_decoder(stream, 1));
    LIMN_TRY(checked(avcodec_send_packet(codec.get(), packet), "is damaged"));
    LIMN_TRY(checked(avcodec_send_packet(codec.get(), nullptr), "is damaged"));
    Frame frame(av_frame_alloc());
    LIMN_TRY(checked(avcodec_receive_frame(codec.get(), frame.get()), "is damaged"));
    LIMN_TRY(check_picture_size(frame->width, frame->height));
    return frame;
}

/// A photo's colours are converted either here, by the frame's tags, or later, by the profile that this leaves in
/// `picture`. HDR always goes by its tags.
Result<Image> pixels_of(AVFrame& frame, const AVStream& stream, PictureUse use, DecodedPicture& picture) {
    const AVFrameSideData* profile = av_frame_get_side_data(&frame, AV_FRAME_DATA_ICC_PROFILE);
    if (profile != nullptr && picture.profile.empty())
        picture.profile.assign(profile->data, profile->data + profile->size);
    const ColorSpace space = color_space_of(frame, stream.codecpar->codec_id);
    if (space.is_hdr()) picture.profile.clear();
    return image_of(frame, use == PictureUse::photo && picture.profile.empty() ? space : ColorSpace{});
}

/// One picture of a HEIF file: a stream, or a grid of them.
struct HeifItem {
    struct Tile {
        const AVStream* stream = nullptr;
        std::int64_t x = 0;
        std::int64_t y = 0;
    };

    [[nodiscard]] const AVPacketSideData* property(AVPacketSideDataType type) const {
        return av_packet_side_data_get(properties.data(), static_cast<int>(properties.size()), type);
    }

    std::int64_t id = 0;
    bool is_primary = false;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::vector<Tile> tiles;
    std::span<const AVPacketSideData> properties;
};

void crop(HeifItem& item) {
    const AVPacketSideData* margins = item.property(AV_PKT_DATA_FRAME_CROPPING);
    if (margins == nullptr) return;
    std::array<std::int64_t, 4> sides{};
    for (std::size_t side = 0; side < sides.size(); ++side) sides[side] = AV_RL32(margins->data + (4 * side));
    const auto [top, bottom, left, right] = sides;
    item.width -= left + right;
    item.height -= top + bottom;
    for (HeifItem::Tile& tile : item.tiles) tile = {tile.stream, tile.x - left, tile.y - top};
}

std::vector<HeifItem> items_of(const AVFormatContext& format) {
    std::vector<HeifItem> items;
    for (const AVStreamGroup* group : std::span(format.stream_groups, format.nb_stream_groups)) {
        if (group->type != AV_STREAM_GROUP_PARAMS_TILE_GRID) continue;
        const AVStreamGroupTileGrid& grid = *group->params.tile_grid;
        HeifItem item{.id = group->id,
                      .is_primary = (group->disposition & AV_DISPOSITION_DEFAULT) != 0,
                      .width = grid.width,
                      .height = grid.height,
                      .properties = {grid.coded_side_data, static_cast<std::size_t>(grid.nb_coded_side_data)}};
        for (const auto& tile : std::span(grid.offsets, grid.nb_tiles)) {
            item.tiles.push_back({group->streams[tile.idx], std::int64_t{tile.horizontal} - grid.horizontal_offset,
                                  std::int64_t{tile.vertical} - grid.vertical_offset});
        }
        items.push_back(std::move(item));
    }
    for (const AVStream* stream : std::span(format.streams, format.nb_streams)) {
        const AVCodecParameters& codec = *stream->codecpar;
        if (codec.codec_type != AVMEDIA_TYPE_VIDEO) continue;
        items.push_back({.id = stream->id,
                         .is_primary = (stream->disposition & AV_DISPOSITION_DEFAULT) != 0,
                         .width = codec.width,
                         .height = codec.height,
                         .tiles = {{stream}},
                         .properties = {codec.coded_side_data, static_cast<std::size_t>(codec.nb_coded_side_data)}});
    }
    std::ranges::for_each(items, crop);
    return items;
}

/// By the stream's index.
Result<std::map<int, Packet>> first_packets(Container& container) {
    std::map<int, Packet> packets;
    while (const AVPacket* packet = LIMN_TRY(container.read())) {
        if (Packet& first = packets[packet->stream_index]; !first) first.reset(av_packet_clone(packet));
    }
    return packets;
}

void paste(const Image& tile, std::int64_t x, std::int64_t y, Image& whole) {
    const std::int64_t left = std::max<std::int64_t>(x, 0);
    const std::int64_t right = std::min<std::int64_t>(x + tile.size.width, whole.size.width);
    const std::int64_t bottom = std::min<std::int64_t>(y + tile.size.height, whole.size.height);
    for (std::int64_t row = std::max<std::int64_t>(y, 0); row < bottom && left < right; ++row)
        std::copy_n(tile.at(left - x, row - y), 4 * (right - left), whole.at(left, row));
}

Result<DecodedPicture> decode_item(const HeifItem& item, std::map<int, Packet>& packets, PictureUse use) {
    LIMN_TRY(check_picture_size(item.width, item.height));
    DecodedPicture picture{.image = Image::blank({static_cast<int>(item.width), static_cast<int>(item.height)}, 4),
                           .is_lossy = true};
    if (const AVPacketSideData* matrix = item.property(AV_PKT_DATA_DISPLAYMATRIX))
        picture.orientation = orientation_of(matrix->data);
    if (const AVPacketSideData* profile = item.property(AV_PKT_DATA_ICC_PROFILE))
        picture.profile.assign(profile->data, profile->data + profile->size);
    for (const auto& [stream, x, y] : item.tiles) {
        const Frame frame = LIMN_TRY(decode_alone(*stream, packets[stream->index].get()));
        paste(LIMN_TRY(pixels_of(*frame, *stream, use, picture)), x, y, picture.image);
    }
    return picture;
}

}  // namespace

Result<DecodedPicture> decode_heif(std::string_view file, PictureUse use) {
    const auto container = LIMN_TRY(Container::open_picture(file));
    const std::vector<HeifItem> items = items_of(container->format());
    const auto primary = std::ranges::find_if(items, &HeifItem::is_primary);
    if (primary == items.end()) return fail(Code::invalid, "is a HEIF file with no picture that limn can read");
    auto packets = LIMN_TRY(first_packets(*container));
    DecodedPicture picture = LIMN_TRY(decode_item(*primary, packets, use));

    const auto alpha = std::ranges::find(items, heif_alpha_item(file, primary->id).value_or(-1), &HeifItem::id);
    if (alpha != items.end()) {
        const Image levels =
            resized(LIMN_TRY(decode_item(*alpha, packets, PictureUse::mask)).image, picture.image.size);
        for (std::size_t at = 0; at < levels.bytes.size(); at += 4) picture.image.bytes[at + 3] = levels.bytes[at];
    }
    drop_opaque_alpha(picture.image);
    return picture;
}

Result<DecodedPicture> decode_with_ffmpeg(std::string_view file, PictureUse use) {
    LIMN_TRY(check_gif_is_whole(file));
    const auto opened = Container::open_picture(file);
    if (!opened) return unknown_picture(file);
    Container& container = **opened;
    // FFmpeg names its readers of pictures "bmp_pipe" and so on.
    const std::string_view kind = container.format().iformat->name;
    if (!kind.ends_with("pipe") && kind != "gif") return unknown_picture(file);
    const AVPacket* packet = LIMN_TRY(container.read());
    const AVStream& stream = *container.format().streams[0];
    const Frame frame = LIMN_TRY(decode_alone(stream, packet));

    DecodedPicture picture;
    if (const AVFrameSideData* matrix = av_frame_get_side_data(frame.get(), AV_FRAME_DATA_DISPLAYMATRIX))
        picture.orientation = orientation_of(matrix->data);
    picture.image = LIMN_TRY(pixels_of(*frame, stream, use, picture));
    drop_opaque_alpha(picture.image);
    return picture;
}

}  // namespace limn::media
