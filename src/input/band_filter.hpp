#pragma once

#include <array>
#include <vector>

namespace limn::input {

/// A Butterworth high-pass and low-pass in series.
class BandFilter {
public:
    struct Edge {
        double hz;
        /// An even number. More poles cut more steeply, and delay the sound more.
        int poles;
    };

    BandFilter(Edge from, Edge to, int sample_rate);

    double filter(double sample);

private:
    struct Biquad {
        std::array<double, 3> feed;
        std::array<double, 2> back;
        std::array<double, 2> state{};
    };

    void add(Edge edge, bool is_low_pass, int sample_rate);

    std::vector<Biquad> sections_;
};

}  // namespace limn::input
