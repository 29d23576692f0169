#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "platform/files.hpp"

namespace limn {

/// A video or a still, whose frames can be had in any order. For one thread at a time.
class Clip {
public:
    enum class Texels : std::uint8_t {
        rgba,       // sRGB bytes, premultiplied as linear light.
        bc1,        // sRGB, opaque.
        bc3,        // sRGB, with straight alpha.
        bc3_ycocg,  // Scaled YCoCg, opaque.
    };

    struct Format {
        /// The last frame that starts at or before this time, which goes round and round.
        [[nodiscard]] std::size_t frame_at(double seconds) const;
        /// Compressed frames are whole blocks of 4 by 4.
        [[nodiscard]] Size stored_size() const;
        [[nodiscard]] std::size_t frame_bytes() const;

        Size size;
        Texels texels = Texels::rgba;
        /// Each frame's time in seconds, rising from 0.
        std::vector<double> starts{0};
        double duration = 1;
    };

    virtual ~Clip() = default;

    /// Rows of texels or of blocks, with no padding. Valid until the next call.
    [[nodiscard]] virtual Result<std::span<const std::uint8_t>> frame(std::size_t index) = 0;

    Format format;
};

/// Opens what is no PNG or JPEG. Without `keeps_compressed` it gives Texels::rgba. An error begins with the path.
using OpenVideo = std::function<Result<std::unique_ptr<Clip>>(const Path& file, bool keeps_compressed)>;

/// Reads a PNG or a JPEG itself. `open_video` may be empty, in a program that has no decoders.
[[nodiscard]] Result<std::unique_ptr<Clip>> open_clip(const Path& file, bool keeps_compressed,
                                                      const OpenVideo& open_video);

/// From sRGB bytes with straight alpha to Texels::rgba.
void premultiply(std::span<std::uint8_t> rgba);

}  // namespace limn
