#pragma once

#include <chrono>

#include "prep/scan/decoder.hpp"
#include "prep/scan/scan_steps.hpp"

namespace limn::prep {

/// A folder with one photo of each of scan_steps(), or a video of them all at an even pace.
[[nodiscard]] Result<ScanFrameSource> recorded_frames(const Path& source, std::span<const OutputSetup> outputs);

/// `camera` is a device's number or a stream's URL. Each picture is taken `hold` after `show` has put up its pattern.
[[nodiscard]] Result<ScanFrameSource> camera_frames(const std::string& camera, std::chrono::nanoseconds hold,
                                                    std::function<Result<>(std::size_t index)> show);

}  // namespace limn::prep
