#pragma once

extern "C" {
#include <libswscale/swscale.h>
}

#include "formats/clip.hpp"
#include "media/ffmpeg.hpp"

/// What a decoded frame's samples mean, and which way up it is.
namespace limn::media {

/// The EXIF orientation that is nearest to a display matrix.
[[nodiscard]] int orientation_of(const std::uint8_t* display_matrix);
/// Sets the orientation and the pixel aspect. `first` is the stream's first frame, or null.
void read_geometry(AVStream& stream, AVFrame* first, Clip::Format& format);

/// Gives a frame the matrix and range that players assume where it has none. For HD video that is BT.709.
void tag_untagged(AVFrame& frame, bool is_video);
[[nodiscard]] ColorSpace color_space_of(const AVFrame& frame, AVCodecID codec);

/// The frame's own pixel format if the GPU can take its planes as they are, or else one that loses nothing.
[[nodiscard]] AVPixelFormat planar_format_for(const AVFrame& frame);
/// For a frame that is tagged, and in a format that planar_format_for() gave.
[[nodiscard]] PlaneFormat plane_format_of(const AVFrame& frame);
[[nodiscard]] Planes planes_of(const AVFrame& frame);

/// Changes a frame's size and pixel format on the CPU. The transfer and the primaries stay as they are.
class Rescaler {
public:
    /// `to` gives the size, the pixel format, the matrix and the range. It gets its memory at the first call.
    [[nodiscard]] Result<> convert(const AVFrame& from, AVFrame& to);

private:
    Owned<SwsContext, sws_free_context> context_{sws_alloc_context()};
};

}  // namespace limn::media
