#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "formats/media_file.hpp"

namespace limn {

/// Decodes a file's sound from its start, as stereo floats, left first. Errors begin with the file's path.
class SoundReader {
public:
    virtual ~SoundReader() = default;

    /// The next samples, valid until the next call. Empty at the end.
    /// It skips what does not decode, and fails only if nothing does.
    [[nodiscard]] virtual Result<std::span<const float>> read() = 0;
    /// What was wrong with the first packet that it skipped.
    [[nodiscard]] virtual std::optional<Error> damage() const = 0;
    /// The length that the file's header gives, which is the whole sound's even if the file is cut short.
    [[nodiscard]] virtual std::optional<double> stated_seconds() const = 0;
};

/// Opens the sound of a sound file or a video, and keeps `file` alive.
using OpenSound =
    std::function<Result<std::unique_ptr<SoundReader>>(std::shared_ptr<const MediaFile> file, int sample_rate)>;

}  // namespace limn
