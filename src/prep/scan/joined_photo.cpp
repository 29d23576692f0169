#include "prep/scan/joined_photo.hpp"

#include <opencv2/imgproc.hpp>

#include "platform/log.hpp"
#include "prep/scan/code_map.hpp"
#include "prep/scan/gains.hpp"

namespace limn::prep {

Result<LitPhoto> joined_photo(std::span<const OutputScan> outputs) {
    log::info("joining the outputs' pictures");
    const std::vector<OutputGain> gains = photo_gains(outputs);
    const cv::Size camera = outputs.front().light.size();
    cv::Mat3f light(camera, cv::Vec3f());
    cv::Mat1f weights(camera, 0);
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const OutputScan& output = outputs[index];
        const CodeMap codes =
            LIMN_TRY(CodeMap::of(output.scan).transform_error([&](const Error& error) { return output.named(error); }));
        cv::Mat1b has_code(camera);
        has_code.forEach([&](std::uint8_t& has, const int* at) { has = codes.has({at[1], at[0]}) ? 255 : 0; });
        // An output fades out towards the edge of its light, and of its shadows, so that no seam shows.
        cv::Mat1f distances;
        cv::distanceTransform(has_code, distances, cv::DIST_L2, cv::DIST_MASK_5);
        const cv::Vec3f gain = gains[index].gain;
        light.forEach([&](cv::Vec3f& mean, const int* at) {
            const float distance = std::min(distances(at), static_cast<float>(camera.width));
            const float weight = distance * distance;
            weights(at) += weight;
            if (weight > 0) mean += (output.light(at).mul(gain) - mean) * (weight / weights(at));
        });
    }
    return LitPhoto{photo_of_light(light), weights > 0};
}

LitPhoto on_canvas(const LitPhoto& seen, const SmoothMap& camera_to_canvas, Size canvas) {
    cv::Mat2f sources(to_cv(canvas));
    sources.forEach([&](cv::Vec2f& source, const int* at) {
        // OpenCV has a pixel's centre at a whole number.
        const cv::Point2f half(0.5, 0.5);
        source = camera_to_canvas.inverse(cv::Point2f(cv::Point(at[1], at[0])) + half) - half;
    });
    LitPhoto drawn;
    cv::remap(seen.photo, drawn.photo, sources, cv::noArray(), cv::INTER_CUBIC);
    cv::remap(seen.lit, drawn.lit, sources, cv::noArray(), cv::INTER_LINEAR);
    drawn.lit = drawn.lit > 127;
    drawn.photo.setTo(0, ~drawn.lit);
    return drawn;
}

}  // namespace limn::prep
