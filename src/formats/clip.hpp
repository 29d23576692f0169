#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "formats/image.hpp"
#include "formats/media_file.hpp"

namespace limn {

/// A video, whose frames can be read in any order. It is for one thread at a time.
class Clip {
public:
    enum class Texels : std::uint8_t {
        rgba,       // sRGB bytes, premultiplied as linear light.
        bc1,        // sRGB, opaque.
        bc3,        // sRGB, with straight alpha.
        bc3_ycocg,  // Scaled YCoCg, opaque.
    };

    struct Format {
        /// The last frame that starts at or before this time. The clip loops, so any time is valid.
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

/// Opens a video, which keeps `file` alive. Without `keeps_compressed` it gives Texels::rgba. Errors name no file.
using OpenVideo =
    std::function<Result<std::unique_ptr<Clip>>(std::shared_ptr<const MediaFile> file, bool keeps_compressed)>;

/// Whether a file of this name is shown as a still. Pass the name that the scene gives, since a kept copy has another.
[[nodiscard]] bool is_name_of_still(const Path& name);

/// Decodes a PNG or a JPEG to Texels::rgba.
[[nodiscard]] Result<Image> decode_still(const MediaFile& file);

/// From sRGB bytes with straight alpha to Texels::rgba.
void premultiply(std::span<std::uint8_t> rgba);

}  // namespace limn
