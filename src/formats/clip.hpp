#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/geometry.hpp"
#include "formats/image.hpp"
#include "formats/media_file.hpp"
#include "formats/planes.hpp"

namespace limn {

/// A video, whose frames can be read in any order. It is for one thread at a time.
class Clip {
public:
    enum class Texels : std::uint8_t {
        rgba,       // sRGB bytes, premultiplied as linear light.
        bc1,        // sRGB, opaque.
        bc3,        // sRGB, with straight alpha.
        bc3_ycocg,  // Scaled YCoCg, opaque.
        bc7,        // sRGB, with straight alpha.
        planes,     // As Format::planes says.
    };

    struct Format {
        /// The last frame that starts at or before this time. The clip loops, so any time is valid.
        [[nodiscard]] std::size_t frame_at(double seconds) const;
        /// Upright, and with square pixels.
        [[nodiscard]] Size shown_size() const;
        /// Compressed frames are whole blocks of 4 by 4.
        [[nodiscard]] Size stored_size() const;
        /// The size of a compressed frame.
        [[nodiscard]] std::size_t block_bytes() const;

        /// Of a frame as it is given.
        Size size;
        Texels texels = Texels::rgba;
        PlaneFormat planes;
        /// A pixel's width over its height.
        double pixel_aspect = 1;
        /// As in EXIF.
        int orientation = 1;
        /// Each frame's time in seconds, rising from 0.
        std::vector<double> starts{0};
        double duration = 1;
    };

    virtual ~Clip() = default;

    /// Texels and blocks are one plane. Valid until the next call.
    [[nodiscard]] virtual Result<Planes> frame(std::size_t index) = 0;

    Format format;
};

/// Opens a video, which keeps `file` alive. Without `keeps_compressed` it gives no blocks. Errors name no file.
using OpenVideo =
    std::function<Result<std::unique_ptr<Clip>>(std::shared_ptr<const MediaFile> file, bool keeps_compressed)>;

}  // namespace limn
