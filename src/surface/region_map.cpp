#include "surface/region_map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/text.hpp"

namespace limn::surface {
namespace {

using text::Ink;

constexpr int longer_side_px = 1600;
constexpr int nobody = -1;
/// Masks may be shaded, so this is well under a half. Less is drawn faintly, and yields to any region that has more.
constexpr std::uint8_t firm_coverage = 16;

struct Point {
    int x = 0;
    int y = 0;
};

Ink ink_of(std::size_t index) {
    const double turn = 2 * std::numbers::pi * static_cast<double>(index) / (std::numbers::phi * std::numbers::phi);
    const auto channel = [&](int third) {
        return static_cast<std::uint8_t>(175 + (80 * std::cos(turn + (third * 2 * std::numbers::pi / 3))));
    };
    return {channel(0), channel(1), channel(2)};
}

Ink paled(Ink ink) {
    for (std::uint8_t& channel : ink) channel = std::midpoint<std::uint8_t>(channel, 255);
    return ink;
}

class Map {
public:
    Map(Size canvas, const Rect& view)
        : canvas_(canvas),
          view_(view),
          zoom_(static_cast<double>(longer_side_px) / std::max(view.size().width, view.size().height)),
          picture_(Image::blank({std::max(zoomed(view.size().width), 1), std::max(zoomed(view.size().height), 1)}, 3)),
          claims_(picture_.size.area()) {}

    /// Gives the middle of its box, if that is in view.
    std::optional<Point> claim(const Mask& mask, int owner) {
        const Rect lit = bounding_box(mask.coverage());
        const Rect box = Rect{zoomed(lit.x0 - view_.x0), zoomed(lit.y0 - view_.y0), zoomed(lit.x1 - view_.x0) + 1,
                              zoomed(lit.y1 - view_.y0) + 1}
                             .clipped(Rect::covering(picture_.size));
        if (lit.empty() || box.empty()) return std::nullopt;
        for (int y = box.y0; y < box.y1; ++y) {
            for (int x = box.x0; x < box.x1; ++x) {
                const Point source = on_canvas(x, y);
                const std::uint8_t coverage = std::min(mask.at(source.x, source.y), firm_coverage);
                Claim& claim = claims_[index_of(x, y)];
                if (coverage > 0 && coverage >= claim.coverage) claim = {owner, coverage};
            }
        }
        return Point{(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
    }

    /// Moves each place to where its region is widest, since the middle of a ring or a tree is no part of it.
    void settle(std::vector<std::optional<Point>>& places) const {
        const std::vector<int> depths = depths_inside();
        const std::vector<std::optional<Point>> middles = places;
        std::vector<std::pair<int, int>> best(places.size());
        for (int y = 0; y < picture_.size.height; ++y) {
            for (int x = 0; x < picture_.size.width; ++x) {
                const int owner = owner_at(x, y);
                if (owner == nobody) continue;
                const Point middle = middles[owner].value_or(Point{});
                const std::pair merit{depths[index_of(x, y)], -std::abs(x - middle.x) - std::abs(y - middle.y)};
                if (merit <= best[owner]) continue;
                best[owner] = merit;
                places[owner] = {x, y};
            }
        }
    }

    void paint(const std::vector<Ink>& inks, const Image* photo) {
        for (int y = 0; y < picture_.size.height; ++y) {
            for (int x = 0; x < picture_.size.width; ++x) {
                const int owner = owner_at(x, y);
                const bool is_edge =
                    owner != std::min({owner_at(x - 1, y), owner_at(x + 1, y), owner_at(x, y - 1), owner_at(x, y + 1)});
                const double firmness = std::sqrt(claims_[index_of(x, y)].coverage / double{firm_coverage});
                const double tint = firmness * (is_edge ? 0.9 : 0.35);
                const double under = photo != nullptr ? 0.7 * grey_of(*photo, on_canvas(x, y)) : 0;
                for (int channel = 0; channel < 3; ++channel)
                    picture_.at(x, y)[channel] =
                        std::lround(owner == nobody ? under : std::lerp(under, inks[owner][channel], tint));
            }
        }
    }

    /// One that would cover another moves up or down, with a line to its place.
    void name(Point place, const std::string& caption, int em_px, Ink ink) {
        constexpr int max_tries = 12;
        const Size size = text::caption_size(caption, em_px);
        const auto plate_at = [&](int rows) {
            const int x = std::max(std::min(place.x - (size.width / 2), picture_.size.width - size.width), 0);
            const int y = std::max(
                std::min(place.y - (size.height / 2) + (rows * size.height), picture_.size.height - size.height), 0);
            return Rect{x, y, x + size.width, y + size.height};
        };
        Rect plate = plate_at(0);
        const auto is_under = [&](const Rect& other) { return !other.clipped(plate).empty(); };
        for (int tries = 1; tries <= max_tries && std::ranges::any_of(plates_, is_under); ++tries)
            plate = plate_at(tries % 2 == 0 ? -tries / 2 : (tries + 1) / 2);
        for (int y = std::min(place.y, plate.y1); y < std::max(place.y, plate.y0); ++y)
            std::ranges::copy(ink, picture_.at(place.x, y));
        text::draw_caption(picture_, plate.x0, plate.y0, caption, em_px, paled(ink));
        plates_.push_back(plate);
    }

    [[nodiscard]] const Image& picture() const { return picture_; }

private:
    struct Claim {
        int owner = nobody;
        std::uint8_t coverage = 0;
    };

    /// For each pixel, the steps to one of another owner, or off the picture.
    [[nodiscard]] std::vector<int> depths_inside() const {
        const auto [width, height] = picture_.size;
        std::vector<int> depths(claims_.size(), longer_side_px);
        const auto relax = [&](int x, int y, int from_x, int from_y) {
            const bool is_inside = from_x >= 0 && from_x < width && from_y >= 0 && from_y < height &&
                                   owner_at(from_x, from_y) == owner_at(x, y);
            int& depth = depths[index_of(x, y)];
            depth = std::min(depth, is_inside ? depths[index_of(from_x, from_y)] + 1 : 1);
        };
        for (const int step : {1, -1}) {
            for (int y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
                for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
                    relax(x, y, x - step, y);
                    relax(x, y, x, y - step);
                }
            }
        }
        return depths;
    }

    [[nodiscard]] int index_of(int x, int y) const { return (y * picture_.size.width) + x; }
    [[nodiscard]] int zoomed(int pixels) const { return static_cast<int>(std::floor(pixels * zoom_)); }
    [[nodiscard]] Point on_canvas(int x, int y) const {
        return {std::min(view_.x0 + static_cast<int>((x + 0.5) / zoom_), view_.x1 - 1),
                std::min(view_.y0 + static_cast<int>((y + 0.5) / zoom_), view_.y1 - 1)};
    }
    [[nodiscard]] int owner_at(int x, int y) const {
        const auto [width, height] = picture_.size;
        return claims_[index_of(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1))].owner;
    }
    [[nodiscard]] int grey_of(const Image& photo, Point at) const {
        return photo.at(at.x * photo.size.width / canvas_.width,
                        at.y * photo.size.height / canvas_.height)[photo.channels < 3 ? 0 : 1];
    }

    Size canvas_;
    Rect view_;
    double zoom_;
    Image picture_;
    std::vector<Claim> claims_;
    std::vector<Rect> plates_;
};

}  // namespace

std::vector<Landmark> landmarks_of(const Pack& pack) {
    std::vector<Landmark> landmarks;
    landmarks.reserve(pack.layers.size());
    for (const Layer& layer : pack.layers) landmarks.push_back({&layer.mask, layer.id});
    return landmarks;
}

Image draw_map(std::vector<Landmark> landmarks, Size canvas, const Rect& view, const Image* photo) {
    constexpr std::size_t max_in_large_letters = 100;
    std::ranges::stable_sort(landmarks, std::greater<>(), [](const Landmark& each) { return each.mask->lit_pixels(); });
    Map map(canvas, view);
    std::vector<Ink> inks;
    std::vector<std::optional<Point>> places;
    for (const Landmark& landmark : landmarks) {
        places.push_back(map.claim(*landmark.mask, static_cast<int>(inks.size())));
        inks.push_back(landmark.ink.value_or(ink_of(inks.size())));
    }
    map.settle(places);
    map.paint(inks, photo);
    // The smallest first, since their names have the least room to move.
    for (std::size_t index = landmarks.size(); index-- > 0;) {
        if (const auto place = places[index])
            map.name(*place, printable(landmarks[index].caption, 40), landmarks.size() > max_in_large_letters ? 11 : 18,
                     inks[index]);
    }
    return map.picture();
}

}  // namespace limn::surface
