#pragma once

#include <optional>
#include <span>

#include "prep/pictures.hpp"

namespace limn::prep {

/// A map from one picture to another: a homography, plus a grid of offsets that bends as little as it can. So it
/// spans the places where nothing was seen, and goes on straight past them.
struct SmoothMap {
    /// `domain` is the size of the picture that the ties come from, and its longer side gets `cells`. Ties that
    /// disagree with their neighbours are passed over. Nothing if there are too few.
    [[nodiscard]] static std::optional<SmoothMap> fit(std::span<const Tie> ties, cv::Size domain, int cells);
    /// A homography alone.
    [[nodiscard]] static SmoothMap flat(const cv::Matx33d& homography, cv::Size domain);

    [[nodiscard]] cv::Point2f operator()(cv::Point2f point) const;
    /// The point that is mapped to `mapped`.
    [[nodiscard]] cv::Point2f inverse(cv::Point2f mapped) const;

    cv::Matx33d homography;
    /// From edge to edge of the domain.
    cv::Mat2f offsets;
    cv::Size domain;
    /// The RMS miss of the ties that it follows, and the share of the others.
    double residual = 0;
    double stray_share = 0;
};

/// The same ties, carried on by `map` from where they end.
[[nodiscard]] std::vector<Tie> mapped_ties(std::vector<Tie> ties, const SmoothMap& map);

}  // namespace limn::prep
