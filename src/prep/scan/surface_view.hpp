#pragma once

#include "prep/scan/decoder.hpp"
#include "prep/scan/depth_picture.hpp"
#include "warp/alignment.hpp"

namespace limn::prep {

/// The surface as the projector sees it. Regions drawn on it are lit where they are drawn.
struct SurfaceView {
    /// Black where it is unseen.
    cv::Mat photo;
    /// White where the camera read no light from the projector.
    cv::Mat1b unseen;
    DepthPicture depth;
    /// The way from the projector to the camera that the depth assumes, with x to the right and y down.
    cv::Point2f camera_side;
};

/// Places each of the camera's pixels by its own code, through `warp`. `flips_depth` swaps near and far.
[[nodiscard]] Result<SurfaceView> view_from_projector(const Scan& scan, const warp::Warp& warp, bool flips_depth);

}  // namespace limn::prep
