#pragma once

#include <limits>
#include <optional>

#include "sound/decoded_sound.hpp"

namespace limn::sound {

/// A sound, placed among the frames that are being mixed.
struct Voice {
    static constexpr Frames endless = std::numeric_limits<Frames>::max() / 2;

    bool operator==(const Voice&) const = default;

    /// Whether all that the block at `frame` needs has been decoded, and a little more to fade out on.
    [[nodiscard]] bool is_ready(Frames frame) const;
    /// Whether it has nothing more to play from `frame` on.
    [[nodiscard]] bool is_over(Frames frame) const;

    std::shared_ptr<const DecodedSound> sound;
    /// Where the sound's first frame falls.
    Frames start = 0;
    /// After this many frames it is cut, or with `loops` it begins again.
    Frames length = endless;
    bool loops = false;
};

/// Adds up voices, one block at a time. No gain changes faster than 10 ms from silent to full, so nothing clicks when
/// a voice comes, goes or moves. A voice is the same one for as long as it compares equal, whichever leg asks for it.
class Mixer {
public:
    using Block = std::array<float, block_frames * channels>;
    /// How many blocks a voice at full gain takes to come or go.
    static constexpr Frames ramp_blocks = 2;

    /// Asks for this gain by the end of the next block. The gains of equal voices add up.
    void play(const Voice& voice, double gain);
    /// Mixes the block that begins at `frame`. A voice that was not asked for fades out.
    [[nodiscard]] Block mix(Frames frame);
    [[nodiscard]] bool is_silent() const { return playing_.empty(); }
    /// Makes every voice fade in again, after a gap in the output.
    void restart() { playing_.clear(); }

private:
    struct Playing {
        Voice voice;
        float gain = 0;
        float wanted_gain = 0;
    };

    std::vector<Playing> playing_;
};

}  // namespace limn::sound
