#pragma once

#include <functional>

#include "scene/scene.hpp"
#include "sound/mixer.hpp"

namespace limn::sound {

/// All that a scene plays: a piece's own sound, and its clips'. It never changes, so any thread may use it.
class LegSound {
public:
    using Decode = std::function<std::shared_ptr<const DecodedSound>(const std::shared_ptr<const MediaFile>&)>;
    /// The seconds after which the picture in a binding's image slot repeats, or nothing if it is not shown.
    using ClipLength = std::function<std::optional<double>(std::size_t binding, std::size_t slot)>;

    LegSound(std::shared_ptr<const scene::Scene> scene, const Decode& decode, const ClipLength& clip_length);

    [[nodiscard]] const std::shared_ptr<const scene::Scene>& scene() const { return scene_; }
    /// Whether nothing sounds from this frame of the leg's time on.
    [[nodiscard]] bool is_over(Frames position) const;

    /// Asks `mixer` for its voices, with the leg's time 0 at the frame `origin`. `signals` set the clips' opacities.
    void play(Mixer& mixer, Frames origin, double gain, const scene::Signals& signals,
              scene::Integrators& integrators) const;

    /// Mixes a stretch of the leg's time, with no live input. Stretches that meet join exactly. It waits for the
    /// decoder.
    [[nodiscard]] std::vector<float> mix_offline(Frames from, Frames count, Transport tempo, const Knobs& knobs) const;

private:
    struct Source {
        /// Placed in the leg's own time.
        Voice voice;
        double volume = 1;
        /// Null for the piece's own sound.
        const scene::Binding* binding = nullptr;
    };

    std::shared_ptr<const scene::Scene> scene_;
    std::vector<Source> sources_;
};

}  // namespace limn::sound
