#pragma once

#include <memory>
#include <optional>
#include <span>

#include "platform/files.hpp"

namespace limn::media {

/// Any sound that FFmpeg decodes, as stereo floats, left first. Errors begin with the file's path.
class SoundFile {
public:
    [[nodiscard]] static Result<std::unique_ptr<SoundFile>> open(const Path& path, int sample_rate);
    ~SoundFile();

    /// The next samples, valid until the next call. Empty at the end.
    /// It skips what does not decode, and fails only if nothing does.
    [[nodiscard]] Result<std::span<const float>> read();
    /// What was wrong with the first packet that it skipped.
    [[nodiscard]] std::optional<Error> damage() const;

private:
    struct State;

    explicit SoundFile(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace limn::media
