#pragma once

#include <functional>
#include <vector>

#include "prep/pictures.hpp"
#include "warp/scan_pattern.hpp"

namespace limn::prep {

/// Where a camera saw each part of a projector's frame.
struct Scan {
    Size projector;
    /// The surface in the projector's white, with all other light taken out.
    cv::Mat photo;
    /// The camera's pixels whose code could be read.
    cv::Mat lit;
    /// From the projector to the camera.
    std::vector<Tie> ties;

    // The rest is not stored.

    /// The point of the projector's frame that each of the camera's pixels saw, to a part of a pixel.
    cv::Mat2f codes;
    /// The projector's column and row, as each pixel read them alone, with no filter and each bit taken as 0 or 1.
    cv::Mat2w plain_codes;
    /// How many levels brighter each is in white than in black.
    cv::Mat1f contrast;
    /// The steps that the codes rise in. It is 1 if the finest stripes could be read, and doubles for each bit lost.
    int code_step_px = 1;
};

/// Larger pictures are shrunk to this.
inline constexpr int max_camera_px = 2560;

/// What the projector adds from `black` to `white`, in linear light if the camera's response is sRGB.
[[nodiscard]] cv::Mat light_added(const cv::Mat& white, const cv::Mat& black);
/// That light as an 8-bit picture, made bright enough to look at.
[[nodiscard]] cv::Mat photo_of_light(const cv::Mat& light);

/// Fails if two pictures of one white are not in the same place.
[[nodiscard]] Result<> check_still(const cv::Mat& first, const cv::Mat& last);

/// The error for a picture, counted from 1, that is unlike the first.
[[nodiscard]] std::unexpected<Error> wrong_picture_size(std::size_t number);

/// The error for codes that no surface could have given.
[[nodiscard]] std::unexpected<Error> inconsistent_scan();

/// White, black, each bit of the columns and then of the rows with its inverse, black, white.
[[nodiscard]] std::vector<warp::ScanPattern> scan_sequence(Size projector);

/// Gives the camera's picture of one pattern of the sequence. Called for each, in order.
using ScanFrameSource = std::function<Result<cv::Mat>(std::size_t index)>;

[[nodiscard]] Result<Scan> decode_scan(Size projector, const ScanFrameSource& frames);

}  // namespace limn::prep
