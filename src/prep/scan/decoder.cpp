#include "prep/scan/decoder.hpp"

#include <algorithm>
#include <bit>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include "base/color.hpp"
#include "prep/progress.hpp"

namespace limn::prep {
namespace {

using Kind = warp::ScanPattern::Kind;

/// The stripes of this bit and those above it are wide enough for any camera in focus.
constexpr int first_coarse_bit = 4;
constexpr double min_contrast_levels = 10;
constexpr double max_drift_px = 0.75;

cv::Mat1f levels_of(const cv::Mat& picture) {
    cv::Mat1f levels;
    grey_of(picture).convertTo(levels, CV_32F);
    return blurred(levels, 0.6);
}

/// One coordinate of the projector, for each pixel of the camera. Each bit halves the range that is left. One that
/// cannot be read leaves the pixel in the middle of its range, which for a Gray code is also where its edge is.
struct Axis {
    Axis(int side, cv::Size camera)
        : position(camera, static_cast<float>(side) / 2), direction(camera, 1), doubts(camera, 0), number(camera, 0) {
        position += (((1 << warp::code_bits(side)) - side) % 2) * 0.5;
    }

    void add(int bit, const cv::Mat1f& difference, const cv::Mat1f& contrast) {
        const cv::Mat1f strength = difference / cv::max(contrast, 1);
        const cv::Mat1f vote = cv::max(cv::min(strength * 8, 1), -1);
        position += direction.mul(vote) * ((1 << bit) / 2.0);
        direction = direction.mul(vote, -1);
        if (bit >= first_coarse_bit) cv::add(doubts, 1, doubts, cv::abs(strength) < 0.25);
        const cv::Mat is_bright = contrast > min_contrast_levels;
        const int readable = cv::countNonZero(is_bright & (cv::abs(strength) > 0.125));
        if (bit >= first_coarse_bit || (step_px == 2 << bit && readable > 0.6 * cv::countNonZero(is_bright)))
            step_px = 1 << bit;
    }

    /// A bit of the number is the Gray code's bit, flipped if the number's bit before it is set.
    void add_plain(const cv::Mat1b& is_set) {
        number.forEach([&](std::uint16_t& value, const int* at) { value = (value << 1) | ((value ^ is_set(at)) & 1); });
    }

    cv::Mat1f position;
    cv::Mat1f direction;
    cv::Mat1b doubts;
    cv::Mat1w number;
    /// The place value of the finest bit that most pixels could read.
    int step_px = 1;
};

/// How far the picture has moved, in pixels.
double drift_between(const cv::Mat& first, const cv::Mat& last) {
    const cv::Mat before = blurred(grey_of(first), 1);
    cv::Mat after;
    blurred(grey_of(last), 1).convertTo(after, CV_8U, cv::mean(before)[0] / std::max(cv::mean(grey_of(last))[0], 1.0));
    std::vector<cv::Point2f> corners;
    cv::goodFeaturesToTrack(before, corners, 300, 0.05, 10, cv::noArray(), 9);
    if (corners.empty()) return 0;
    std::vector<cv::Point2f> moved;
    std::vector<std::uint8_t> is_found;
    cv::calcOpticalFlowPyrLK(before, after, corners, moved, is_found, cv::noArray(), {31, 31}, 4);
    std::vector<double> drifts(corners.size());
    std::ranges::transform(corners, moved, drifts.begin(),
                           [](cv::Point2f from, cv::Point2f to) { return cv::norm(to - from); });
    std::ranges::sort(drifts);
    return drifts[drifts.size() / 2];
}

/// The mean of a cell's pixels is good to a small part of one, though the finest stripes were a blur.
std::optional<Tie> mean_of(std::vector<Tie>& cell) {
    const auto median = [&](float cv::Point2f::* axis) {
        std::ranges::nth_element(cell, cell.begin() + (std::ssize(cell) / 2), {},
                                 [&](const Tie& tie) { return tie.to.*axis; });
        return cell[cell.size() / 2].to.*axis;
    };
    const cv::Point2f middle(median(&cv::Point2f::x), median(&cv::Point2f::y));
    const double reach = 2 * std::sqrt(cell.size());
    const std::size_t misread = std::erase_if(cell, [&](const Tie& tie) { return cv::norm(tie.to - middle) > reach; });
    if (misread >= cell.size()) return std::nullopt;
    cv::Vec4d sum;
    for (const Tie& tie : cell) sum += cv::Vec4d(tie.from.x, tie.from.y, tie.to.x, tie.to.y);
    const cv::Vec4f mean = sum / static_cast<double>(cell.size());
    return Tie{{mean[0], mean[1]}, {mean[2], mean[3]}};
}

std::vector<Tie> ties_of(const Axis& columns, const Axis& rows, const cv::Mat1b& lit, Size projector) {
    constexpr double pixels_in_a_cell = 24;
    const double wanted_px =
        std::sqrt(pixels_in_a_cell * static_cast<double>(projector.area()) / cv::countNonZero(lit));
    const int cell_px = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::clamp(wanted_px, std::max(projector.width / 240.0, 4.0), 32.0))));
    // Cells lie on the stripes' edges.
    const cv::Point2f origin(warp::code_offset(projector.width) % cell_px,
                             warp::code_offset(projector.height) % cell_px);
    const cv::Size grid(cvCeil((projector.width + origin.x) / cell_px),
                        cvCeil((projector.height + origin.y) / cell_px));
    std::vector<std::vector<Tie>> cells(grid.area());
    cv::Mat1w counts(grid, 0);
    for (int y = 0; y < lit.rows; ++y) {
        for (int x = 0; x < lit.cols; ++x) {
            const cv::Point2f from(columns.position(y, x), rows.position(y, x));
            const cv::Point cell(cvFloor((from.x + origin.x) / cell_px), cvFloor((from.y + origin.y) / cell_px));
            // Blur spreads the outermost cells past the frame.
            if (lit(y, x) == 0 || !cv::Rect(1, 1, grid.width - 2, grid.height - 2).contains(cell)) continue;
            cells[(cell.y * grid.width) + cell.x].push_back({from, cv::Point2f(x + 0.5F, y + 0.5F)});
            counts(cell) = cv::saturate_cast<std::uint16_t>(counts(cell) + 1);
        }
    }
    cv::Mat1w fullest;
    cv::dilate(counts, fullest, cv::Mat());
    std::vector<Tie> ties;
    for (int cell = 0; cell < grid.area(); ++cell) {
        if (std::cmp_less(counts(cell), std::max(fullest(cell) / 2, 4))) continue;
        if (const auto tie = mean_of(cells[cell])) ties.push_back(*tie);
    }
    return ties;
}

}  // namespace

cv::Mat light_added(const cv::Mat& white, const cv::Mat& black) {
    cv::Mat1f linear(1, 256);
    for (int value = 0; value < 256; ++value) linear(value) = srgb_to_linear(static_cast<float>(value) / 255);
    cv::Mat light;
    cv::Mat ambient;
    cv::LUT(white, linear, light);
    cv::LUT(black, linear, ambient);
    return light - ambient;
}

cv::Mat photo_of_light(const cv::Mat& light) {
    cv::Mat photo;
    cv::pow(cv::max(light, 0), 1 / 2.2, photo);
    photo.convertTo(photo, CV_8U, 255);
    return photo * std::min(240.0 / std::max(percentile(grey_of(photo), 0.995), 1), 4.0);
}

Result<> check_still(const cv::Mat& first, const cv::Mat& last) {
    const double drift = drift_between(first, last);
    if (drift <= max_drift_px) return {};
    return fail(Code::invalid,
                "the camera or the projector moved by {:.1f} px during the scan; put both on something firm, and "
                "scan again",
                drift);
}

std::unexpected<Error> wrong_picture_size(std::size_t number) {
    return fail(Code::invalid, "picture {} of the scan is not the size of the first; take them all alike", number);
}

std::unexpected<Error> inconsistent_scan() {
    return fail(Code::invalid,
                "the scan does not agree with itself. Something moved, or the light changed; keep all still, lock the "
                "exposure, and scan again");
}

std::vector<warp::ScanPattern> scan_sequence(Size projector) {
    std::vector<warp::ScanPattern> sequence{{Kind::white}, {Kind::black}};
    for (const auto& [kind, side] : {std::pair(Kind::columns, projector.width), {Kind::rows, projector.height}}) {
        for (int bit = warp::code_bits(side) - 1; bit >= 0; --bit)
            sequence.insert(sequence.end(), {{kind, bit, false}, {kind, bit, true}});
    }
    sequence.insert(sequence.end(), {{Kind::black}, {Kind::white}});
    return sequence;
}

Result<Scan> decode_scan(Size projector, const ScanFrameSource& frames) {
    const std::vector<warp::ScanPattern> sequence = scan_sequence(projector);
    Progress progress("reading the patterns", sequence.size());
    cv::Size camera;
    const auto picture = [&](std::size_t index) -> Result<cv::Mat> {
        cv::Mat taken = shrunk(LIMN_TRY(frames(index)), max_camera_px);
        if (index == 0) camera = taken.size();
        if (taken.size() != camera) return wrong_picture_size(index + 1);
        progress.step();
        return taken;
    };
    const cv::Mat white = LIMN_TRY(picture(0));
    const cv::Mat black = LIMN_TRY(picture(1));
    const cv::Mat1f contrast = levels_of(white) - levels_of(black);
    Axis columns(projector.width, camera);
    Axis rows(projector.height, camera);
    for (std::size_t index = 2; index + 2 < sequence.size(); index += 2) {
        const cv::Mat stripes = grey_of(LIMN_TRY(picture(index)));
        const cv::Mat inverse = grey_of(LIMN_TRY(picture(index + 1)));
        Axis& axis = sequence[index].kind == Kind::columns ? columns : rows;
        axis.add(sequence[index].bit, levels_of(stripes) - levels_of(inverse), contrast);
        axis.add_plain(stripes > inverse);
    }
    const cv::Mat last_black = LIMN_TRY(picture(sequence.size() - 2));
    const cv::Mat last_white = LIMN_TRY(picture(sequence.size() - 1));

    cv::Mat grain;
    cv::convertScaleAbs(levels_of(black) - levels_of(last_black), grain, 8);
    const double min_contrast = std::max(min_contrast_levels, 6 * percentile(grain, 0.5) / 8.0);
    const cv::Mat bright = contrast > min_contrast;
    const double min_pixels = 0.01 * camera.area();
    if (cv::countNonZero(bright) < min_pixels)
        return fail(Code::invalid,
                    "the scan is too dark: white is hardly brighter than black. Wait for the dark, or lock the camera "
                    "to a longer exposure, and aim it at the light");
    LIMN_TRY(check_still(white, last_white));

    Scan scan{.projector = projector,
              .photo = photo_of_light(light_added((white / 2) + (last_white / 2), (black / 2) + (last_black / 2))),
              .lit = bright & (columns.doubts <= 1) & (rows.doubts <= 1),
              .contrast = contrast,
              .code_step_px = std::max(columns.step_px, rows.step_px)};
    cv::merge(std::vector<cv::Mat>{columns.position, rows.position}, scan.codes);
    cv::merge(std::vector<cv::Mat>{columns.number - warp::code_offset(projector.width),
                                   rows.number - warp::code_offset(projector.height)},
              scan.plain_codes);
    if (cv::countNonZero(scan.lit) >= std::max(min_pixels, cv::countNonZero(bright) / 4.0))
        scan.ties = ties_of(columns, rows, scan.lit, projector);
    if (scan.ties.size() < 100)
        return fail(Code::invalid,
                    "the stripes cannot be read. Focus the camera and the projector, lock the exposure, keep the "
                    "pictures in their order, and scan again");
    return scan;
}

}  // namespace limn::prep
