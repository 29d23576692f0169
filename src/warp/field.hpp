#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/geometry.hpp"

namespace limn::warp {

/// What a camera has measured: a grid of offsets in source uv, from edge to edge of the output. Cheap to copy.
class Field {
public:
    /// `offsets` is u and v for each node, row by row. The grid is at least 2 by 2.
    Field(Size grid, std::vector<float> offsets);

    /// Of its content.
    [[nodiscard]] std::string id() const;
    [[nodiscard]] Size grid() const { return grid_; }
    [[nodiscard]] std::span<const float> offsets() const { return *offsets_; }
    /// Bilinear, and clamped to the edge.
    [[nodiscard]] Uv at(Uv output) const;

    bool operator==(const Field& other) const { return hash_ == other.hash_; }

private:
    Size grid_;
    std::shared_ptr<const std::vector<float>> offsets_;
    std::uint64_t hash_;
};

}  // namespace limn::warp
