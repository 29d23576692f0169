#include "tests/playout/flash_counter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace limn::test {
namespace {

struct Reading {
    double value = 0;
    /// Dark enough for a general flash, or saturated enough for a red one. One end of a transition must be.
    bool counts = false;
};

double wcag_light(std::uint8_t byte) {
    static const auto table = [] {
        std::array<double, 256> light{};
        for (int level = 0; level < 256; ++level)
            light[level] = level <= 10 ? level / 255.0 / 12.92 : std::pow(((level / 255.0) + 0.055) / 1.055, 2.4);
        return light;
    }();
    return table[byte];
}

/// The frames in which the readings have swung back by `threshold` from their last peak or valley.
std::vector<int> transitions_in(const std::vector<Reading>& readings, double threshold) {
    std::vector<int> frames;
    Reading peak = readings.front();
    Reading valley = peak;
    int direction = 0;
    for (int frame = 0; const Reading& now : readings) {
        if (now.value > peak.value) peak = now;
        if (now.value < valley.value) valley = now;
        const bool rises = direction <= 0 && now.value - valley.value >= threshold && (now.counts || valley.counts);
        const bool falls = direction >= 0 && peak.value - now.value >= threshold && (now.counts || peak.counts);
        if (rises || falls) {
            frames.push_back(frame);
            direction = rises ? 1 : -1;
            peak = valley = now;
        }
        ++frame;
    }
    return frames;
}

/// For each frame, the flashes of one pixel in the second that ends with it.
std::vector<double> flashes_by_frame(const std::vector<Image>& frames, int fps, int x, int y) {
    std::vector<Reading> general;
    std::vector<Reading> reds;
    for (const Image& frame : frames) {
        const std::uint8_t* bytes = frame.at(x, y);
        const double r = wcag_light(bytes[0]);
        const double g = wcag_light(bytes[1]);
        const double b = wcag_light(bytes[2]);
        const double luminance = (0.2126 * r) + (0.7152 * g) + (0.0722 * b);
        general.push_back({luminance, luminance < 0.8});
        reds.push_back({std::max(r - g - b, 0.0) * 320, r > 0 && r / (r + g + b) >= 0.8});
    }
    std::vector<double> most(frames.size());
    for (const std::vector<int>& transitions : {transitions_in(general, 0.1), transitions_in(reds, 20)}) {
        std::size_t first = 0;
        std::size_t end = 0;
        for (int frame = 0; std::cmp_less(frame, frames.size()); ++frame) {
            while (end < transitions.size() && transitions[end] <= frame) ++end;
            while (first < end && transitions[first] <= frame - fps) ++first;
            most[frame] = std::max(most[frame], static_cast<double>(end - first) / 2);
        }
    }
    return most;
}

}  // namespace

double share_over_three_flashes(const std::vector<Image>& frames, int fps) {
    const Size size = frames.front().size;
    std::vector<int> pixels_over(frames.size());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const std::vector<double> flashes = flashes_by_frame(frames, fps, x, y);
            for (std::size_t frame = 0; frame < frames.size(); ++frame)
                pixels_over[frame] += flashes[frame] > 3 ? 1 : 0;
        }
    }
    return std::ranges::max(pixels_over) / static_cast<double>(size.area());
}

double max_flashes_a_second(const std::vector<Image>& frames, int fps, int x, int y) {
    return std::ranges::max(flashes_by_frame(frames, fps, x, y));
}

}  // namespace limn::test
