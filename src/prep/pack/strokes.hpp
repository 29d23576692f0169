#pragma once

#include "formats/json.hpp"
#include "prep/pack/pack_folder.hpp"

namespace limn::prep {

/// Adds a list of selecting strokes to `mask`, or takes them from it. Those that are wrong go to their report.
void apply_strokes(cv::Mat& mask, const json::Node& strokes, const Draft& pack, const PackFolder& folder);

}  // namespace limn::prep
