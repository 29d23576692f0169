#pragma once

#include "formats/sound_reader.hpp"

namespace limn::media {

/// Any sound that FFmpeg decodes. See OpenSound.
[[nodiscard]] Result<std::unique_ptr<SoundReader>> open_sound(std::shared_ptr<const MediaFile> file, int sample_rate);

}  // namespace limn::media
