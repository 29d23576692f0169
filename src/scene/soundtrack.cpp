#include "scene/soundtrack.hpp"

#include <algorithm>
#include <cmath>

#include "base/transport.hpp"

namespace limn::scene {

Audio Soundtrack::at(double seconds, double cut_s) const {
    Audio audio;
    const bool is_heard = seconds >= 0 && seconds < std::min(length_s, cut_s);
    const double step = seconds * values_a_second;
    for (std::size_t band = 0; band < band_count; ++band) {
        const auto next = std::ranges::upper_bound(onsets[band], std::min(seconds, cut_s));
        if (next != onsets[band].begin()) audio.seconds_since_onset[band] = seconds - *std::prev(next);
        const std::vector<float>& values = levels[band];
        if (!is_heard || values.empty()) continue;
        const auto value = [&](double index) {
            return values[std::min(static_cast<std::size_t>(index), values.size() - 1)];
        };
        audio.levels[band] = std::lerp(value(step), value(step + 1), fract(step));
    }
    return audio;
}

}  // namespace limn::scene
