#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/audio.hpp"
#include "platform/files.hpp"

namespace limn::scene {

/// What is in a piece's sound, found once from the whole file.
struct Soundtrack {
    /// The lists of levels and peaks have this many values for each second.
    static constexpr double values_a_second = 200;

    /// What the `audio.*` drivers hear at this time. There is silence before the start and after the end.
    [[nodiscard]] Audio at(double seconds) const;

    double length_s = 0;
    /// From 0 to 1, as the live analyser gives them.
    std::array<std::vector<float>, band_count> levels;
    /// In seconds, rising.
    std::array<std::vector<double>, band_count> onsets;
    /// The largest sample, and the root mean square, of each step.
    std::vector<float> peaks;
    std::vector<float> loudness;
};

/// A scene's `sound`.
struct PieceSound {
    /// A key of Scene::media.
    Path file;
    double volume = 1;
};

/// A named moment of a piece. It changes nothing that is drawn.
struct Marker {
    double at = 0;
    std::string name;
};

}  // namespace limn::scene
