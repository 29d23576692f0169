#include "warp/alignment.hpp"

#include <Eigen/Core>
#include <Eigen/LU>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/color.hpp"
#include "base/limits.hpp"

namespace limn::warp {
namespace {

double pull_of(const Handle& handle, Uv at) {
    const double r = std::hypot(at.u - handle.dest.u, at.v - handle.dest.v) / handle.radius;
    return r < 1 ? std::pow(1 - r, 4) * ((4 * r) + 1) : 0;
}

bool is_finite(Uv point) {
    return std::isfinite(point.u) && std::isfinite(point.v);
}

Result<> validate(const Alignment& alignment) {
    const std::string& background = alignment.background;
    if (background.size() != 7 || background[0] != '#' || !parse_hex_color(background)) {
        return fail(Code::invalid, "background: expected '#' and 6 hex digits, found {}", quote(background));
    }
    if (!std::ranges::all_of(alignment.corners, is_finite)) return fail(Code::invalid, "corners: must be finite");
    if (alignment.points.size() > limits::warp_points) {
        return fail(Code::too_large, "points: has {} entries, over the limit of {}", alignment.points.size(),
                    limits::warp_points);
    }
    std::set<std::string_view> ids;
    for (const Handle& handle : alignment.points) {
        if (!ids.insert(handle.id).second) {
            return fail(Code::invalid, "points: the id {} is used twice", quote(handle.id));
        }
        if (handle.radius <= 0) {
            return fail(Code::invalid, "points: the radius of {} is {}; it must be above 0", quote(handle.id),
                        handle.radius);
        }
    }
    return {};
}

Uv before_handles(const Alignment& alignment, const Homography& output_to_source, Uv at) {
    const Uv source = output_to_source(at);
    const Uv offset = alignment.field ? alignment.field->at(at) : Uv{};
    return {source.u + offset.u, source.v + offset.v};
}

Result<std::vector<Uv>> solve_weights(const Alignment& alignment, const Homography& output_to_source) {
    const std::vector<Handle>& handles = alignment.points;
    if (handles.empty()) return {};
    const auto count = static_cast<Eigen::Index>(handles.size());
    Eigen::MatrixXd pulls(count, count);
    Eigen::MatrixXd residuals(count, 2);
    for (Eigen::Index j = 0; j < count; ++j) {
        for (Eigen::Index k = 0; k < count; ++k) pulls(j, k) = pull_of(handles[k], handles[j].dest);
        const Uv base = before_handles(alignment, output_to_source, handles[j].dest);
        residuals.row(j) << handles[j].anchor.u - base.u, handles[j].anchor.v - base.v;
    }
    const Eigen::PartialPivLU<Eigen::MatrixXd> factors(pulls);
    if (factors.matrixLU().diagonal().cwiseAbs().minCoeff() <= 1e-12) {
        return fail(Code::invalid, "points: two handles have the same dest; move or remove one");
    }
    const Eigen::MatrixXd solution = factors.solve(residuals);
    if (!solution.allFinite()) return fail(Code::invalid, "points: a handle is not at a finite place");
    std::vector<Uv> weights(count);
    for (Eigen::Index k = 0; k < count; ++k) weights[k] = {solution(k, 0), solution(k, 1)};
    return weights;
}

}  // namespace

Result<Warp> Warp::solve(Alignment alignment) {
    LIMN_TRY(validate(alignment));
    const auto inverse = Homography::from_corners(alignment.corners).and_then(&Homography::inverse);
    if (!inverse) return fail(Code::invalid, "corners: three of them lie on one line; spread them into a quad");
    Warp warp;
    warp.output_to_source_ = *inverse;
    warp.weights_ = LIMN_TRY(solve_weights(alignment, *inverse));
    warp.alignment_ = std::move(alignment);
    return warp;
}

Uv Warp::source_of(Uv output) const {
    const Uv at{alignment_.flip_h ? 1 - output.u : output.u, alignment_.flip_v ? 1 - output.v : output.v};
    return alignment_.enabled ? field_at(at) : at;
}

Uv Warp::field_at(Uv at) const {
    Uv source = before_handles(alignment_, output_to_source_, at);
    for (std::size_t k = 0; k < weights_.size(); ++k) {
        const double pull = pull_of(alignment_.points[k], at);
        source.u += weights_[k].u * pull;
        source.v += weights_[k].v * pull;
    }
    return source;
}

Uv fit_scale(Fit fit, Size source, Size output) {
    if (fit == Fit::stretch) return {1, 1};
    const double across = static_cast<double>(output.width) / source.width;
    const double down = static_cast<double>(output.height) / source.height;
    const double zoom = fit == Fit::fit ? std::min(across, down) : std::max(across, down);
    return {across / zoom, down / zoom};
}

}  // namespace limn::warp
