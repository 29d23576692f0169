#include "prep/scan/smooth_map.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <opencv2/calib3d.hpp>

namespace limn::prep {
namespace {

using Entries = std::vector<Eigen::Triplet<double>>;
/// Nodes, and their weights.
using Stencil = std::array<std::pair<int, double>, 4>;

constexpr std::size_t min_ties = 30;
/// Against the ties of one cell, which together weigh 1.
constexpr double stiffness = 0.1;

Stencil nodes_round(cv::Point2f point, cv::Size domain, cv::Size grid) {
    // Unlike std::clamp, these two keep a NaN inside the grid.
    const double x = std::fmin(std::fmax(1.0 * point.x / domain.width, 0), 1) * (grid.width - 1);
    const double y = std::fmin(std::fmax(1.0 * point.y / domain.height, 0), 1) * (grid.height - 1);
    const int left = std::min(static_cast<int>(x), grid.width - 2);
    const int top = std::min(static_cast<int>(y), grid.height - 2);
    const double across = x - left;
    const double down = y - top;
    const int node = (top * grid.width) + left;
    return {{{node, (1 - across) * (1 - down)},
             {node + 1, across * (1 - down)},
             {node + grid.width, (1 - across) * down},
             {node + grid.width + 1, across * down}}};
}

void add_square(Entries& entries, const Stencil& stencil, double weight) {
    for (const auto& [row, a] : stencil) {
        for (const auto& [column, b] : stencil) {
            if (row >= column) entries.emplace_back(row, column, weight * a * b);
        }
    }
}

/// The bending energy of a thin plate.
Entries bending_of(cv::Size grid) {
    Entries entries;
    for (int node = 0; node < grid.area(); ++node) {
        const int right = grid.width - 1 - (node % grid.width);
        const int under = grid.height - 1 - (node / grid.width);
        const int below = node + grid.width;
        if (right > 1) add_square(entries, {{{node, 1}, {node + 1, -2}, {node + 2, 1}, {node, 0}}}, stiffness);
        if (under > 1) add_square(entries, {{{node, 1}, {below, -2}, {below + grid.width, 1}, {node, 0}}}, stiffness);
        if (right > 0 && under > 0)
            add_square(entries, {{{node, 1}, {node + 1, -1}, {below, -1}, {below + 1, 1}}}, 2 * stiffness);
        entries.emplace_back(node, node, 1e-7);
    }
    return entries;
}

void solve_offsets(SmoothMap& map, std::span<const Tie> ties, const std::vector<double>& weights) {
    const cv::Size grid = map.offsets.size();
    Entries entries = bending_of(grid);
    Eigen::MatrixXd pulls = Eigen::MatrixXd::Zero(grid.area(), 2);
    const double each = std::min(1.0, grid.area() / static_cast<double>(ties.size()));
    for (std::size_t index = 0; index < ties.size(); ++index) {
        const Stencil stencil = nodes_round(ties[index].from, map.domain, grid);
        const cv::Point2f miss = ties[index].to - transformed(map.homography, ties[index].from);
        add_square(entries, stencil, each * weights[index]);
        for (const auto& [node, share] : stencil) {
            pulls(node, 0) += each * weights[index] * share * miss.x;
            pulls(node, 1) += each * weights[index] * share * miss.y;
        }
    }
    Eigen::SparseMatrix<double> system(grid.area(), grid.area());
    system.setFromTriplets(entries.begin(), entries.end());
    const Eigen::MatrixXd solution = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(system).solve(pulls);
    for (int node = 0; node < grid.area(); ++node) map.offsets(node) = cv::Vec2d(solution(node, 0), solution(node, 1));
}

}  // namespace

std::optional<SmoothMap> SmoothMap::fit(std::span<const Tie> ties, cv::Size domain, int cells) {
    if (ties.size() < min_ties) return std::nullopt;
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> to;
    for (std::size_t index = 0; index < ties.size(); index += (ties.size() / 3000) + 1) {
        from.push_back(ties[index].from);
        to.push_back(ties[index].to);
    }
    const cv::Mat homography = cv::findHomography(from, to, cv::LMEDS);
    if (homography.empty()) return std::nullopt;
    const cv::Size grid = domain * cells / std::max(domain.width, domain.height);
    SmoothMap map{.homography = homography,
                  .offsets = cv::Mat2f(std::max(grid.height, 1) + 1, std::max(grid.width, 1) + 1, cv::Vec2f()),
                  .domain = domain};

    constexpr int rounds = 4;
    std::vector<double> misses(ties.size());
    double tolerance = 0;
    for (int round = 0; round <= rounds; ++round) {
        std::ranges::transform(ties, misses.begin(), [&](const Tie& tie) { return cv::norm(map(tie.from) - tie.to); });
        std::vector<double> weights = misses;
        const auto middle = weights.begin() + (std::ssize(weights) / 2);
        std::ranges::nth_element(weights, middle);
        // At first a miss may be the surface's own shape.
        tolerance = std::max(3 * *middle, round == 0 ? 0.02 * std::max(domain.width, domain.height) : 1);
        std::ranges::transform(misses, weights.begin(),
                               [&](double miss) { return 1 / (1 + std::pow(miss / tolerance, 4)); });
        if (round < rounds) solve_offsets(map, ties, weights);
    }
    const auto strays = std::erase_if(misses, [&](double miss) { return !(miss <= 2 * tolerance); });
    map.stray_share = static_cast<double>(strays) / static_cast<double>(ties.size());
    map.residual = cv::norm(misses) / std::sqrt(misses.size());
    return cv::checkRange(map.offsets) ? std::optional(map) : std::nullopt;
}

cv::Point2f SmoothMap::operator()(cv::Point2f point) const {
    cv::Point2f mapped = transformed(homography, point);
    for (const auto& [node, share] : nodes_round(point, domain, offsets.size()))
        mapped += cv::Point2f(offsets(node)) * share;
    return mapped;
}

SmoothMap SmoothMap::flat(const cv::Matx33d& homography, cv::Size domain) {
    return {.homography = homography, .offsets = cv::Mat2f(2, 2, cv::Vec2f()), .domain = domain};
}

cv::Point2f SmoothMap::inverse(cv::Point2f mapped) const {
    const cv::Matx33d back = homography.inv();
    cv::Point2f point = transformed(back, mapped);
    // The offsets change slowly, so each round takes off most of what is left.
    for (int round = 0; round < 20; ++round) {
        const cv::Point2f miss = (*this)(point)-mapped;
        if (!(cv::norm(miss) > 0.01)) break;
        point = transformed(back, transformed(homography, point) - miss);
    }
    return point;
}

std::vector<Tie> mapped_ties(std::vector<Tie> ties, const SmoothMap& map) {
    for (Tie& tie : ties) tie.to = map(tie.to);
    return ties;
}

}  // namespace limn::prep
