#include "prep/scan/output_scans.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/text.hpp"
#include "platform/log.hpp"
#include "prep/scan/field_fit.hpp"

namespace limn::prep {
namespace {

cv::Mat in_blocks(const cv::Mat& picture) {
    constexpr int block_px = 4;
    return scaled_to(picture, {std::max(picture.cols / block_px, 1), std::max(picture.rows / block_px, 1)});
}

cv::Mat3f block_light_of(const cv::Mat& field, const cv::Mat& black) {
    cv::Mat3f light = in_blocks(light_added(field, black)).clone();
    light.reshape(1).setTo(NAN, in_blocks(field >= 250).reshape(1) > 32);
    return light;
}

/// Takes the pictures in their order, at the size at which they are decoded.
class PictureReader {
public:
    explicit PictureReader(const ScanFrameSource& frames) : frames_(frames) {}

    Result<cv::Mat> next() {
        cv::Mat taken = shrunk(LIMN_TRY(frames_(count_)), max_camera_px);
        if (count_++ == 0) first = taken;
        if (taken.size() != first.size()) return wrong_picture_size(count_);
        return taken;
    }

    cv::Mat first;

private:
    const ScanFrameSource& frames_;
    std::size_t count_ = 0;
};

Result<> read_output(OutputScan& output, PictureReader& pictures, bool has_greys) {
    log::info(fmt::format("scanning the output {}", quote(output.setup.id)));
    // The sequence ends with black and white, which are the nearest in time to the greys.
    cv::Mat black;
    cv::Mat white;
    output.scan = LIMN_TRY(decode_scan(output.setup.size, [&](std::size_t) -> Result<cv::Mat> {
        black = std::exchange(white, LIMN_TRY(pictures.next()));
        return white;
    }));
    output.light = light_added(white, black);
    output.block_light.push_back(block_light_of(white, black));
    while (has_greys && output.block_light.size() < scan_levels.size())
        output.block_light.push_back(block_light_of(LIMN_TRY(pictures.next()), black));
    // Blur dims the blocks along the light's edge.
    cv::erode(in_blocks(output.scan.lit) > 200, output.lit_blocks, cv::Mat());
    return {};
}

Result<> fit_output(OutputScan& output) {
    output.to_camera = LIMN_TRY(fit_map(output.scan.ties, to_cv(output.setup.size)));
    const double tolerance = std::max(4 * output.to_camera.residual, 1.0);
    std::ranges::copy_if(output.scan.ties, std::back_inserter(output.ties),
                         [&](const Tie& tie) { return cv::norm(output.to_camera(tie.from) - tie.to) <= tolerance; });
    return {};
}

}  // namespace

Error OutputScan::named(const Error& error) const {
    return error.within("the output " + quote(setup.id));
}

Result<std::vector<OutputScan>> decode_outputs(std::span<const OutputSetup> outputs, const ScanFrameSource& frames) {
    const bool is_several = outputs.size() > 1;
    PictureReader pictures(frames);
    std::vector<OutputScan> scans;
    for (const OutputSetup& setup : outputs) {
        OutputScan& output = scans.emplace_back(setup);
        if (const auto read = read_output(output, pictures, is_several); !read)
            return std::unexpected(output.named(read.error()));
    }
    if (is_several) {
        LIMN_TRY(pictures.next());
        LIMN_TRY(check_still(pictures.first, LIMN_TRY(pictures.next())));
    }
    for (OutputScan& output : scans) {
        if (const auto fitted = fit_output(output); !fitted) return std::unexpected(output.named(fitted.error()));
    }
    return scans;
}

double scale_of(std::span<const Tie> ties) {
    // The determinant of the points' covariance grows with the square of the area that they cover.
    const auto spread = [&](cv::Point2f Tie::* end) {
        cv::Point2d mean;
        for (const Tie& tie : ties) mean += cv::Point2d(tie.*end) / static_cast<double>(ties.size());
        cv::Matx22d covariance;
        for (const Tie& tie : ties) {
            const cv::Vec2d offset = cv::Point2d(tie.*end) - mean;
            covariance += offset * offset.t();
        }
        return cv::determinant(covariance);
    };
    return std::pow(spread(&Tie::to) / spread(&Tie::from), 0.25);
}

double median_of(std::vector<double> values) {
    const auto middle = values.begin() + (std::ssize(values) / 2);
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace limn::prep
