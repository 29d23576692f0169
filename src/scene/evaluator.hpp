#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace limn::scene {

/// Of the envelopes that every shader sees.
inline constexpr std::array<double, band_count> onset_decays_s{0.18, 0.15, 0.10};

using Scalars = std::array<float, limits::scalar_inputs>;

/// As a shader gets it: a float, and finite.
[[nodiscard]] float narrowed(double value);

[[nodiscard]] bool has_solo(const Scene& scene, const Knobs& knobs);
/// What the operator's `@opacity`, `@mute` and `@solo` leave of a binding.
[[nodiscard]] double mixed_level(const Binding& binding, const Knobs& knobs, bool yields_to_solo);

struct BindingValues {
    Scalars scalars{};
    float opacity = 1;
    float detail = 0;
    /// With a pick, the index of the one member that draws.
    std::optional<std::uint32_t> picked;
    /// For each image, the seconds into its clip, counting every loop, and whether its start is still to come.
    std::array<double, limits::image_inputs> playheads{};
    std::array<bool, limits::image_inputs> is_waiting{};
    /// Only those of Binding::driven_colors are set.
    std::array<Color, limits::color_inputs> colors{};
};

/// Every number that changes from one frame to the next.
struct FrameValues {
    Transport transport;
    /// These do not follow on from an earlier frame's.
    bool is_after_seek = false;
    std::array<float, band_count> levels{};
    std::array<float, band_count> onsets{};
    /// In the scene's order.
    std::vector<BindingValues> bindings;
    std::vector<BindingValues> post;
};

/// Turns a scene's drivers into numbers. Given an edited scene, `clock.integrate` phases and clips carry on.
/// A scene with a soundtrack hears that, in place of the audio in its signals.
class Evaluator {
public:
    /// Valid until the next call. Allocates only when the scene has grown.
    const FrameValues& evaluate(const Scene& scene, const Signals& signals);

    /// The same, after playing the scene from time 0 with these knobs and this audio.
    const FrameValues& seek(const Scene& scene, const Signals& signals);

private:
    BindingValues values_of(const Scene& scene, const Binding& binding, const Signals& signals, bool yields_to_solo);
    void move_playheads(const Scene& scene, const Binding& binding, double seconds, BindingValues& values);
    void play_up_to(const Scene& scene, const Driver& driver, const Signals& signals);

    Integrators integrators_;
    FrameValues values_;
    bool has_evaluated_ = false;
};

}  // namespace limn::scene
