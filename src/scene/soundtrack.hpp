#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/audio.hpp"
#include "formats/media_file.hpp"

namespace limn::scene {

/// What is in a piece's sound, found once from the whole file.
struct Soundtrack {
    /// The lists of levels and peaks have this many values for each second.
    static constexpr double values_a_second = 200;

    /// What the `audio.*` drivers hear at this time. There is silence before the start, and after the end or `cut_s`.
    [[nodiscard]] Audio at(double seconds, double cut_s = Audio::never) const;

    double length_s = 0;
    /// From 0 to 1, as the live analyser gives them.
    std::array<std::vector<float>, band_count> levels;
    /// In seconds, rising.
    std::array<std::vector<double>, band_count> onsets;
    /// The largest sample, and the root mean square, of each step.
    std::vector<float> peaks;
    std::vector<float> loudness;
};

/// What came of reading a piece's sound file.
struct LoadedSound {
    /// Null if none of it can be played.
    std::shared_ptr<const Soundtrack> soundtrack;
    /// Why it is missing or damaged, led by its path. Empty if it is whole.
    std::string problem;
    /// For a file that is cut short, the length in its header.
    std::optional<double> stated_s;
    /// For a file with a problem, the length that it last had at this path.
    std::optional<double> last_seen_s;
};

/// Gives the analysis of the file at a path, which may have failed to open. It can be slow. An error refuses the scene.
using LoadSound = std::function<Result<LoadedSound>(const Path& path, const Result<std::shared_ptr<MediaFile>>& file)>;

/// A scene's `sound`.
struct PieceSound {
    /// A key of Scene::media.
    Path file;
    double volume = 1;
    /// Why it is missing or damaged, or empty.
    std::string problem;
};

/// A named moment of a piece. It changes nothing that is drawn.
struct Marker {
    double at = 0;
    std::string name;
};

}  // namespace limn::scene
