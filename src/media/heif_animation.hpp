#pragma once

#include "formats/clip.hpp"

namespace limn::media {

/// An animated AVIF or HEIC keeps its alpha as a second video. This joins that to the colours, if there is one.
[[nodiscard]] Result<std::unique_ptr<Clip>> with_alpha_track(std::unique_ptr<Clip> colors,
                                                             const std::shared_ptr<const MediaFile>& file);

}  // namespace limn::media
