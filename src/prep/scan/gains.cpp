#include "prep/scan/gains.hpp"

#include <algorithm>

namespace limn::prep {
namespace {

/// One colour of one block, in one output. Both lists are logarithms, with an entry for each of `scan_levels`.
struct Response {
    /// The light that the projector gave, as a share of its white.
    std::vector<double> given;
    /// What the camera saw of it, or NaN if that was clipped or lost in the noise.
    std::vector<double> seen;
};

/// The logarithm of how much brighter `a` is than `b`, or NaN.
using Comparison = double (*)(const Response& a, const Response& b);

/// What `response` would have to give for the camera to see `seen`, or NaN.
double given_for(const Response& response, double seen) {
    // A little past white is allowed, or noise would favour one of two equal projectors.
    constexpr double past_white = 0.25;
    for (std::size_t level = 1; level < response.seen.size(); ++level) {
        const double rise = response.seen[level - 1] - response.seen[level];
        const double run = response.given[level - 1] - response.given[level];
        const double share = (seen - response.seen[level]) / rise;
        // Where the camera's curve is nearly flat, it says too little.
        if (rise > 0.3 * run && share >= 0 && share <= (level == 1 ? 1 + past_white : 1))
            return response.given[level] + (share * run);
    }
    return NAN;
}

/// By the brightest level of `a` that `b` can match.
double ratio_at_match(const Response& a, const Response& b) {
    for (std::size_t level = 0; level < a.seen.size(); ++level) {
        if (const double given = given_for(b, a.seen[level]); !std::isnan(given)) return given - a.given[level];
    }
    return NAN;
}

/// The camera's curve bends between two levels. That puts the two ways off by opposite amounts.
double matched_ratio(const Response& a, const Response& b) {
    return (ratio_at_match(a, b) - ratio_at_match(b, a)) / 2;
}

double white_ratio(const Response& a, const Response& b) {
    return a.seen[0] - b.seen[0];
}

Response response_at(const OutputScan& output, cv::Point block, int channel) {
    constexpr float min_light = 0.003F;
    Response response;
    for (std::size_t level = 0; level < output.block_light.size(); ++level) {
        const float light = output.block_light[level](block)[channel];
        response.given.push_back(std::log(output.setup.light_of(scan_levels[level])));
        response.seen.push_back(light > min_light ? std::log(light) : NAN);
    }
    return response;
}

struct Overlap {
    cv::Matx13d log_ratio;
    double weight = 0;
};

std::optional<Overlap> measure_overlap(const OutputScan& a, const OutputScan& b, Comparison compare) {
    constexpr std::size_t min_blocks = 30;
    std::vector<cv::Point> blocks;
    cv::findNonZero(a.lit_blocks & b.lit_blocks, blocks);
    Overlap overlap;
    for (int channel = 0; channel < 3; ++channel) {
        std::vector<double> ratios;
        for (const cv::Point block : blocks) {
            const double ratio = compare(response_at(a, block, channel), response_at(b, block, channel));
            if (!std::isnan(ratio)) ratios.push_back(ratio);
        }
        if (ratios.size() < min_blocks) return std::nullopt;
        overlap.log_ratio(channel) = median_of(ratios);
        overlap.weight += static_cast<double>(ratios.size());
    }
    return overlap;
}

/// Finds each output's brightness by least squares, with the larger overlaps counting more.
std::vector<OutputGain> solve_gains(std::span<const OutputScan> outputs, Comparison compare) {
    const int count = static_cast<int>(outputs.size());
    std::vector<OutputGain> gains(count);
    for (int output = 0; output < count; ++output) gains[output].group = output;
    // Ratios leave each group's own level open. The small diagonal settles it.
    cv::Mat1d normal = cv::Mat1d::eye(count, count) * 1e-4;
    cv::Mat1d right_side(count, 3, 0.0);
    for (int a = 0; a < count; ++a) {
        for (int b = a + 1; b < count; ++b) {
            const std::optional<Overlap> overlap = measure_overlap(outputs[a], outputs[b], compare);
            if (!overlap) continue;
            cv::Mat1d difference(count, 1, 0.0);
            difference(a) = 1;
            difference(b) = -1;
            normal += overlap->weight * difference * difference.t();
            right_side += overlap->weight * difference * cv::Mat1d(overlap->log_ratio);
            const auto [kept, joined] = std::minmax({gains[a].group, gains[b].group});
            for (OutputGain& gain : gains) gain.group = gain.group == joined ? kept : gain.group;
        }
    }
    const cv::Mat1d brightness = normal.inv() * right_side;
    for (int output = 0; output < count; ++output) {
        for (int other = 0; other < count; ++other) {
            for (int channel = 0; gains[other].group == gains[output].group && channel < 3; ++channel) {
                double& gain = gains[output].gain[channel];
                gain = std::min(gain, std::exp(brightness(other, channel) - brightness(output, channel)));
            }
        }
    }
    return gains;
}

}  // namespace

std::vector<OutputGain> projector_gains(std::span<const OutputScan> outputs) {
    return solve_gains(outputs, matched_ratio);
}

std::vector<OutputGain> photo_gains(std::span<const OutputScan> outputs) {
    return solve_gains(outputs, white_ratio);
}

}  // namespace limn::prep
