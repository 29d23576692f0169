#pragma once

#include <string>

#include "formats/picture_file.hpp"

namespace limn::surface {

/// A picture of the whole surface that a pack names, not yet decoded.
struct MapFile {
    /// Decodes it, and refuses it if it is not of the canvas's shape. An error begins with `origin`.
    [[nodiscard]] Result<DecodedPicture> decode(PictureUse use, Size canvas) const;

    /// Its key in the manifest.
    std::string key;
    /// Its path, for messages.
    std::string origin;
    std::string bytes;
};

}  // namespace limn::surface
