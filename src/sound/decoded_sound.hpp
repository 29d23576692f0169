#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "sound/samples.hpp"

namespace limn::sound {

/// A file's sound in memory, from its start. One thread appends to it while any others read, and nobody waits.
class DecodedSound {
public:
    static constexpr Frames max_frames = Frames{60} * 60 * sample_rate;

    /// It drops what is past max_frames.
    void append(std::span<const float> samples);
    /// Says that no more will come.
    void finish() { is_finished_ = true; }

    [[nodiscard]] Frames frames() const { return frames_; }
    [[nodiscard]] bool is_finished() const { return is_finished_; }
    /// Whether all is known of the frames before `end`.
    [[nodiscard]] bool is_ready(Frames end) const { return is_finished() || frames() >= end; }

    /// `frame` must be below a count that frames() has given.
    [[nodiscard]] float sample(Frames frame, Frames channel) const {
        return static_cast<float>((*chunks_[frame / chunk_frames])[(frame % chunk_frames * channels) + channel]) /
               full_scale_16;
    }

private:
    static constexpr Frames chunk_frames = 65536;
    using Chunk = std::array<std::int16_t, chunk_frames * channels>;

    /// It never grows, so that a reader needs no lock.
    std::vector<std::unique_ptr<Chunk>> chunks_{(max_frames / chunk_frames) + 1};
    std::atomic<Frames> frames_ = 0;
    std::atomic<bool> is_finished_ = false;
};

}  // namespace limn::sound
