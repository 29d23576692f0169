#include "surface/path_distance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

namespace limn::surface {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();

/// In the patch's pixels.
struct Pixel {
    double x = 0;
    double y = 0;
};

/// The bottom, under the middle of the lowest twentieth.
Pixel base_of(const Patch& patch) {
    const int rows = std::max((patch.height - 2) / 20, 1);
    double sum = 0;
    double count = 0;
    for (int at = (patch.height - 1 - rows) * patch.width; at < std::ssize(patch.inside); ++at) {
        sum += patch.inside[at] * (at % patch.width);
        count += patch.inside[at];
    }
    return {sum / count, patch.height - 2.0};
}

Pixel point_of(const Origin& origin, const Layer& layer, const Patch& patch, Size canvas) {
    if (origin.kind == Origin::Kind::base) return base_of(patch);
    // A centroid counts pixels from their corners, and a uv from their centres.
    const Uv centroid = layer.placement.centroid;
    const Pixel on_canvas = origin.kind == Origin::Kind::centroid
                                ? Pixel{centroid.u * canvas.width, centroid.v * canvas.height}
                                : Pixel{(origin.u * canvas.width) - 0.5, (origin.v * canvas.height) - 0.5};
    return {on_canvas.x - patch.box.x0, on_canvas.y - patch.box.y0};
}

int nearest_inside(const Patch& patch, Pixel point) {
    std::pair<double, int> nearest{std::numeric_limits<double>::infinity(), 0};
    for (int at = 0; at < std::ssize(patch.inside); ++at) {
        const auto [y, x] = std::div(at, patch.width);
        const Pixel off{x - point.x, y - point.y};
        if (patch.inside[at] != 0) nearest = std::min(nearest, {(off.x * off.x) + (off.y * off.y), at});
    }
    return nearest.second;
}

/// A front that spreads at one speed in every direction (fast marching), and hops when it has nowhere left to go.
class Front {
public:
    explicit Front(const Patch& patch)
        : patch_(patch),
          distances_(patch.inside.size(), unreached),
          is_settled_(patch.inside.size()),
          unsettled_(std::ranges::count(patch.inside, 1)) {}

    std::vector<float> spread_from(int origin) {
        fill(origin, 0);
        if (unsettled_ > 0) gaps_.assign(patch_.inside.size(), unreached);
        while (unsettled_ > 0) {
            for (const int at : std::exchange(shore_, {})) look_round({.at = at, .from = at});
            const Step hop = hops_.top();
            hops_.pop();
            if (is_settled_[hop.at] != 0 || hop.length > gaps_[hop.at]) continue;
            if (patch_.inside[hop.at] != 0) {
                fill(hop.at, distances_[hop.from] + hop.length);
            } else {
                look_round(hop);
            }
        }
        return std::move(distances_);
    }

private:
    struct Step {
        bool operator<(const Step& other) const { return length > other.length; }

        float length = 0;
        int at = 0;
        int from = 0;
    };

    void fill(int first, float distance) {
        std::priority_queue<Step> front;
        front.push({distances_[first] = distance, first});
        while (!front.empty()) {
            const int at = front.top().at;
            front.pop();
            if (std::exchange(is_settled_[at], 1) != 0) continue;
            --unsettled_;
            bool is_on_shore = false;
            for (const int next : {at - 1, at + 1, at - patch_.width, at + patch_.width}) {
                is_on_shore |= patch_.inside[next] == 0;
                if (patch_.inside[next] == 0 || is_settled_[next] != 0) continue;
                if (const float length = arrival_at(next); length < distances_[next])
                    front.push({distances_[next] = length, next});
            }
            if (is_on_shore) shore_.push_back(at);
        }
    }

    [[nodiscard]] float arrival_at(int at) const {
        const auto settled = [&](int other) { return is_settled_[other] != 0 ? distances_[other] : unreached; };
        const float across = std::min(settled(at - 1), settled(at + 1));
        const float down = std::min(settled(at - patch_.width), settled(at + patch_.width));
        const float lag = std::abs(across - down);
        return lag >= 1 ? std::min(across, down) + 1 : (across + down + std::sqrt(2 - (lag * lag))) / 2;
    }

    void look_round(const Step& hop) {
        const auto [y, x] = std::div(hop.at, patch_.width);
        const auto [from_y, from_x] = std::div(hop.from, patch_.width);
        for (int next_y = std::max(y - 1, 0); next_y <= std::min(y + 1, patch_.height - 1); ++next_y) {
            for (int next_x = std::max(x - 1, 0); next_x <= std::min(x + 1, patch_.width - 1); ++next_x) {
                const int next = (next_y * patch_.width) + next_x;
                const int across = next_x - from_x;
                const int down = next_y - from_y;
                const float gap = std::sqrt(static_cast<float>((across * across) + (down * down)));
                if (is_settled_[next] == 0 && gap < gaps_[next]) hops_.push({gaps_[next] = gap, next, hop.from});
            }
        }
    }

    const Patch& patch_;
    std::vector<float> distances_;
    std::vector<std::uint8_t> is_settled_;
    std::ptrdiff_t unsettled_;
    /// Settled pixels on the edge, from which no hop has been tried yet.
    std::vector<int> shore_;
    /// From each pixel straight to the nearest settled one, as far as that has been looked for.
    std::vector<float> gaps_;
    std::priority_queue<Step> hops_;
};

}  // namespace

DistanceField path_distance(const Layer& layer, const Origin& origin, Size canvas) {
    if (layer.mask.coverage().empty()) return {};
    const Patch patch(layer.mask);
    const int first = nearest_inside(patch, point_of(origin, layer, patch, canvas));
    return DistanceField::of(patch, Front(patch).spread_from(first));
}

}  // namespace limn::surface
