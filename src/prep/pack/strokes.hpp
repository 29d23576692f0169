#pragma once

#include <variant>

#include "formats/json.hpp"
#include "prep/pack/pack_folder.hpp"
#include "prep/pack/shape.hpp"
#include "prep/things/segmenter.hpp"

/// The protocol's `Stroke`. Points are in uv.
namespace limn::prep {

struct Brush {
    std::vector<cv::Point2d> path;
    double radius_px = 0;
};

struct Wand {
    cv::Point2d at;
    double tolerance = 0;
};

struct GrabCut {
    /// In pixels.
    cv::Rect box;
};

struct Stroke {
    /// A patch is the mask of a region.
    std::variant<Shape, Brush, Patch, Wand, GrabCut, Prompt> tool;
    bool subtracts = false;
    /// Set if it selects from the photo. Strokes with the same key select the same there.
    std::string key;
};

/// Reads strokes for the pack in `folder`. They may be drawn only if nothing has gone to their report.
[[nodiscard]] std::vector<Stroke> read_strokes(const json::Node& list, const PackFolder& folder);

inline constexpr std::size_t max_strokes = 1024;

}  // namespace limn::prep
