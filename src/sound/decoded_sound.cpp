#include "sound/decoded_sound.hpp"

#include <algorithm>

namespace limn::sound {

void DecodedSound::append(std::span<const float> samples) {
    const Frames first = frames_;
    const Frames count = std::min<Frames>(std::ssize(samples) / channels, max_frames - first);
    for (Frames index = 0; index < count; ++index) {
        const Frames frame = first + index;
        std::unique_ptr<Chunk>& chunk = chunks_[frame / chunk_frames];
        if (!chunk) chunk = std::make_unique<Chunk>();
        for (Frames channel = 0; channel < channels; ++channel)
            (*chunk)[(frame % chunk_frames * channels) + channel] = to_16_bits(samples[(index * channels) + channel]);
    }
    frames_ = first + count;
}

}  // namespace limn::sound
