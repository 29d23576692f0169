#include "bench/synthetic_pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/hash.hpp"

namespace limn::bench {
namespace {

constexpr double turn = 2 * std::numbers::pi;

class Dice {
public:
    double between(double min, double max) {
        return std::lerp(min, max, static_cast<double>(splitmix64(++rolls_) >> 11) * 0x1p-53);
    }

private:
    std::uint64_t rolls_ = 0;
};

/// `depth(dx, dy)` is how many pixels inside the shape a point is, from the shape's centre.
template <class Depth>
surface::Mask paint(Size size, double radius, double soft_px, Dice& dice, const Depth& depth) {
    const double margin = std::min(radius, size.height / 3.0);
    const double centre_x = dice.between(margin, size.width - margin);
    const double centre_y = dice.between(margin, size.height - margin);
    const auto x = static_cast<int>(centre_x);
    const auto y = static_cast<int>(centre_y);
    const int half = static_cast<int>(radius) + 2;
    const Rect box = Rect{x, y, x, y}.grown({half, half}).clipped(Rect::covering(size));
    Image grey = Image::blank(box.size(), 1);
    for (int row = box.y0; row < box.y1; ++row) {
        for (int column = box.x0; column < box.x1; ++column) {
            const double inside = std::clamp(depth(column - centre_x, row - centre_y) / soft_px, 0.0, 1.0);
            *grey.at(column - box.x0, row - box.y0) = static_cast<std::uint8_t>(std::ceil(255 * inside));
        }
    }
    return {grey, box.x0, box.y0, size};
}

surface::Mask blob(Size size, double area, double soft_px, Dice& dice) {
    constexpr std::array<std::pair<int, double>, 4> lobes{{{2, 0.2}, {3, 0.2}, {5, 0.14}, {11, 0.07}}};
    std::array<double, lobes.size()> phases{};
    double widest = 1;
    double mean_square = 1;
    for (std::size_t i = 0; i < lobes.size(); ++i) {
        phases[i] = dice.between(0, turn);
        widest += lobes[i].second;
        mean_square += lobes[i].second * lobes[i].second / 2;
    }
    const double radius = std::sqrt(area / std::numbers::pi / mean_square);
    return paint(size, radius * widest, soft_px, dice, [&](double dx, double dy) {
        const double angle = std::atan2(dy, dx);
        double edge = 1;
        for (std::size_t i = 0; i < lobes.size(); ++i)
            edge += lobes[i].second * std::sin((lobes[i].first * angle) + phases[i]);
        return (radius * edge) - std::hypot(dx, dy);
    });
}

surface::Mask branch(Size size, double area, double soft_px, Dice& dice) {
    constexpr double slenderness = 24;
    const double width = std::sqrt(area / slenderness);
    const double length = width * slenderness;
    const double angle = dice.between(turn / 16, turn * 3 / 16) * (dice.between(-1, 1) < 0 ? -1 : 1);
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return paint(size, (length / 2) + width, soft_px, dice, [&](double dx, double dy) {
        const double along = (dx * cosine) + (dy * sine);
        const double across = (dy * cosine) - (dx * sine) - (width * std::sin(turn * along / length));
        return std::min((length / 2) - std::abs(along), (width / 2) - std::abs(across));
    });
}

}  // namespace

surface::Pack synthetic_pack(Size size, int regions, SyntheticRegions style) {
    Dice dice;
    surface::Pack pack{.size = size};
    for (int i = 0; i < regions; ++i) {
        const double area_left = (style.share - covered_share(pack)) * static_cast<double>(size.area());
        const double area = area_left / (regions - i) * (i + 1 == regions ? 1 : dice.between(0.5, 1.5));
        surface::Mask mask =
            i % 5 == 2 ? branch(size, area, style.soft_px, dice) : blob(size, area, style.soft_px, dice);
        const surface::Placement placement = mask.placement();
        pack.layers.push_back({.id = fmt::format("region_{}", i), .placement = placement, .mask = std::move(mask)});
    }
    return pack;
}

double covered_share(const surface::Pack& pack) {
    std::size_t pixels = 0;
    for (const surface::Layer& layer : pack.layers) pixels += layer.mask.lit_pixels();
    return static_cast<double>(pixels) / static_cast<double>(pack.size.area());
}

}  // namespace limn::bench
