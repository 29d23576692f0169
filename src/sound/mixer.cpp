#include "sound/mixer.hpp"

#include <algorithm>

namespace limn::sound {
namespace {

/// The length of the fade before a cut, and of the smoothing after a loop's seam.
constexpr Frames edge_frames = 240;

/// One block's view of a voice, in which the count of decoded frames holds still.
class VoiceReader {
public:
    explicit VoiceReader(const Voice& voice)
        : voice_(voice), sound_(*voice.sound), end_(std::min(voice.length, sound_.frames())) {}

    [[nodiscard]] float sample(Frames frame, Frames channel) const {
        const Frames played = frame - voice_.start;
        const Frames position = voice_.loops ? played % voice_.length : played;
        if (played < 0 || position >= end_) return 0;
        const float value = sound_.sample(position, channel);
        if (!voice_.loops || end_ < voice_.length) return value * share_of_edge(end_ - position);
        if (played < voice_.length || position >= edge_frames) return value;
        // The step at the seam is spread out. A loop that was made to join has none, and so stays as it is.
        const float step = sound_.sample(end_ - 1, channel) - sound_.sample(0, channel);
        return value + (step * (1 - share_of_edge(position + 1)));
    }

private:
    [[nodiscard]] static float share_of_edge(Frames frames) {
        return static_cast<float>(std::min(frames, edge_frames)) / edge_frames;
    }

    const Voice& voice_;
    const DecodedSound& sound_;
    Frames end_;
};

}  // namespace

bool Voice::is_ready(Frames frame) const {
    constexpr Frames ahead = (Mixer::ramp_blocks + 2) * block_frames;
    return sound->is_ready(std::min(frame + ahead - start, length));
}

bool Voice::is_over(Frames frame) const {
    return !loops && frame - start >= (sound->is_finished() ? std::min(length, sound->frames()) : length);
}

void Mixer::play(const Voice& voice, double gain) {
    if (!(gain > 0)) return;
    auto found = std::ranges::find(playing_, voice, &Playing::voice);
    if (found == playing_.end()) found = playing_.insert(found, {.voice = voice});
    found->wanted_gain += static_cast<float>(gain);
}

Mixer::Block Mixer::mix(Frames frame) {
    constexpr float max_step = 1.0F / ramp_blocks;
    Block block{};
    for (auto& [voice, gain, wanted_gain] : playing_) {
        const float wanted = voice.is_ready(frame) ? wanted_gain : 0;
        // Before its first frame a voice is silent anyway, so that frame is heard whole.
        const float from = voice.start >= frame ? wanted : gain;
        gain = std::clamp(wanted, from - max_step, from + max_step);
        wanted_gain = 0;
        const VoiceReader reader(voice);
        for (Frames index = 0; index < block_frames; ++index) {
            const float level = from + ((gain - from) * static_cast<float>(index + 1) / block_frames);
            for (Frames channel = 0; channel < channels; ++channel)
                block[(index * channels) + channel] += level * reader.sample(frame + index, channel);
        }
    }
    std::erase_if(playing_, [](const Playing& each) { return each.gain == 0; });
    for (float& sample : block) sample = std::clamp(sample, -1.0F, 1.0F);
    return block;
}

}  // namespace limn::sound
