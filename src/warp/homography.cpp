#include "warp/homography.hpp"

#include <Eigen/Core>
#include <Eigen/LU>

#include <cmath>

namespace limn::warp {
namespace {

using Matrix = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

constexpr double degenerate = 1e-12;

}  // namespace

std::optional<Homography> Homography::from_corners(const Corners& corners) {
    const auto& [a, b, c, d] = corners;
    // The bottom row is how far the quad is from a parallelogram, measured along the two sides that meet at c.
    const Uv skew{a.u - b.u + c.u - d.u, a.v - b.v + c.v - d.v};
    const Uv right{b.u - c.u, b.v - c.v};
    const Uv bottom{d.u - c.u, d.v - c.v};
    const auto cross = [](Uv p, Uv q) { return (p.u * q.v) - (p.v * q.u); };
    const double denominator = cross(right, bottom);
    if (std::abs(denominator) < degenerate) return std::nullopt;
    const double g = cross(skew, bottom) / denominator;
    const double h = cross(right, skew) / denominator;
    return Homography{{(b.u * (1 + g)) - a.u, (d.u * (1 + h)) - a.u, a.u,  //
                       (b.v * (1 + g)) - a.v, (d.v * (1 + h)) - a.v, a.v,  //
                       g, h, 1}};
}

std::optional<Homography> Homography::inverse() const {
    const Eigen::Map<const Matrix> matrix(rows.data());
    if (std::abs(matrix.determinant()) < degenerate) return std::nullopt;
    Homography inverted;
    Eigen::Map<Matrix>(inverted.rows.data()) = matrix.inverse();
    return inverted;
}

Uv Homography::operator()(Uv point) const {
    const auto row = [&](std::size_t first) {
        return (rows[first] * point.u) + (rows[first + 1] * point.v) + rows[first + 2];
    };
    return {row(0) / row(6), row(3) / row(6)};
}

}  // namespace limn::warp
