#include "prep/scan/scan_steps.hpp"

#include "base/color.hpp"
#include "prep/scan/decoder.hpp"
#include "prep/scan/field_fit.hpp"

namespace limn::prep {

Uv OutputSetup::canvas_uv(cv::Point2f pixel) const {
    const Uv source = warp.source_of(uv_of(pixel, size));
    return view.to_canvas({0.5 + ((source.u - 0.5) * fit_scale.u), 0.5 + ((source.v - 0.5) * fit_scale.v)});
}

double OutputSetup::light_of(int level) const {
    return gamma ? std::pow(level / 255.0, *gamma) : srgb_to_linear(static_cast<float>(level) / 255);
}

std::vector<ScanStep> scan_steps(std::span<const OutputSetup> outputs) {
    using enum warp::ScanPattern::Kind;
    std::vector<ScanStep> steps;
    for (std::size_t output = 0; output < outputs.size(); ++output) {
        for (const warp::ScanPattern& pattern : scan_sequence(outputs[output].size)) steps.push_back({output, pattern});
        if (outputs.size() == 1) return steps;
        for (const std::uint8_t level : std::span(scan_levels).subspan(1))
            steps.push_back({output, {.kind = white, .level = level}});
    }
    steps.insert(steps.end(), {{0, {black}}, {0, {white}}});
    return steps;
}

}  // namespace limn::prep
