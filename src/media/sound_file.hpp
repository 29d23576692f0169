#pragma once

#include <memory>
#include <span>

#include "platform/files.hpp"

namespace limn::media {

/// Any sound that FFmpeg decodes, as stereo floats, left first. Errors begin with the file's path.
class SoundFile {
public:
    [[nodiscard]] static Result<std::unique_ptr<SoundFile>> open(const Path& path, int sample_rate);
    ~SoundFile();

    /// The next samples, valid until the next call. Empty at the end.
    [[nodiscard]] Result<std::span<const float>> read();

private:
    struct State;

    explicit SoundFile(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace limn::media
