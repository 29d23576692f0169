#include "scene/keys.hpp"

#include <algorithm>
#include <cmath>

namespace limn::scene {
namespace {

double eased(Ease ease, double x) {
    switch (ease) {
        case Ease::linear: break;
        case Ease::smooth: return x * x * (3 - (2 * x));
        case Ease::in: return x * x;
        case Ease::out: return x * (2 - x);
        case Ease::hold: return 0;
    }
    return x;
}

}  // namespace

Keys::Keys(std::vector<Key> keys) {
    std::ranges::stable_sort(keys, {}, &Key::at);
    points_.reserve(keys.size());
    colors_.reserve(keys.size());
    for (const Key& key : keys) {
        points_.push_back({key.at, key.value, key.ease});
        colors_.push_back(key.color);
    }
}

Keys::Segment Keys::segment_at(double at) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(points_, at, {}, &Point::at) - points_.begin());
    if (next == 0) return {};
    if (next == points_.size()) return {next - 1, next - 1};
    const Point& from = points_[next - 1];
    return {next - 1, next, eased(from.ease, (at - from.at) / (points_[next].at - from.at))};
}

double Keys::value_at(double at) const {
    const auto [from, to, share] = segment_at(at);
    return std::lerp(points_[from].value, points_[to].value, share);
}

Color Keys::color_at(double at) const {
    const auto [from, to, share] = segment_at(at);
    const Color& first = colors_[from];
    const Color& second = colors_[to];
    const double alpha = std::lerp(first[3], second[3], share);
    // The hue of a transparent key does not tint the fade.
    const double weight = alpha > 0 ? std::clamp(share * second[3] / alpha, 0.0, 1.0) : share;
    const auto mixed = [&](std::size_t channel) {
        return static_cast<float>(std::lerp(first[channel], second[channel], weight));
    };
    return {mixed(0), mixed(1), mixed(2), static_cast<float>(alpha)};
}

std::array<double, 2> Keys::extent() const {
    const auto [min, max] = std::ranges::minmax(points_, {}, &Point::value);
    return {min.value, max.value};
}

}  // namespace limn::scene
