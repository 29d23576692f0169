#include "input/band_filter.hpp"

#include <cmath>
#include <numbers>

namespace limn::input {

BandFilter::BandFilter(Edge from, Edge to, int sample_rate) {
    add(from, false, sample_rate);
    add(to, true, sample_rate);
}

void BandFilter::add(Edge edge, bool is_low_pass, int sample_rate) {
    const double k = std::tan(std::numbers::pi * edge.hz / sample_rate);
    for (int pole = 1; pole < edge.poles; pole += 2) {
        const double damping = 2 * k * std::cos(std::numbers::pi * pole / (2 * edge.poles));
        const double scale = 1 / (1 + damping + (k * k));
        const double gain = is_low_pass ? k * k * scale : scale;
        sections_.push_back({.feed = {gain, (is_low_pass ? 2 : -2) * gain, gain},
                             .back = {2 * ((k * k) - 1) * scale, (1 - damping + (k * k)) * scale}});
    }
}

double BandFilter::filter(double sample) {
    for (auto& [feed, back, state] : sections_) {
        const double out = (feed[0] * sample) + state[0];
        state = {(feed[1] * sample) - (back[0] * out) + state[1], (feed[2] * sample) - (back[1] * out)};
        sample = out;
    }
    return sample;
}

}  // namespace limn::input
