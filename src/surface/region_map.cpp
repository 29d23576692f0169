#include "surface/region_map.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numbers>

#include "base/text.hpp"

namespace limn::surface {
namespace {

constexpr int longer_side_px = 1600;
constexpr int nobody = -1;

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

class Map {
public:
    Map(Size canvas, const Rect& view)
        : canvas_(canvas),
          view_(view),
          zoom_(static_cast<double>(longer_side_px) / std::max(view.size().width, view.size().height)),
          picture_(Image::blank({std::max(zoomed(view.size().width), 1), std::max(zoomed(view.size().height), 1)}, 3)),
          owners_(picture_.size.area(), nobody) {}

    /// Gives its pixel that is nearest to its middle, if it has any.
    std::optional<Point> claim(const Mask& mask, int owner) {
        // Masks may be shaded, so this is well under a half.
        constexpr int least_coverage = 16;
        const Rect lit = bounding_box(mask.coverage());
        const Rect box = Rect{zoomed(lit.x0 - view_.x0), zoomed(lit.y0 - view_.y0), zoomed(lit.x1 - view_.x0) + 1,
                              zoomed(lit.y1 - view_.y0) + 1}
                             .clipped(Rect::covering(picture_.size));
        if (box.empty()) return std::nullopt;
        const Point middle{(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
        std::pair nearest{INT_MAX, middle};
        for (int y = box.y0; y < box.y1; ++y) {
            for (int x = box.x0; x < box.x1; ++x) {
                const Point source = on_canvas(x, y);
                if (mask.at(source.x, source.y) < least_coverage) continue;
                owners_[(y * picture_.size.width) + x] = owner;
                const int distance = ((x - middle.x) * (x - middle.x)) + ((y - middle.y) * (y - middle.y));
                if (distance < nearest.first) nearest = {distance, {x, y}};
            }
        }
        return nearest.second;
    }

    void paint(const std::vector<Ink>& inks, const Image* photo) {
        for (int y = 0; y < picture_.size.height; ++y) {
            for (int x = 0; x < picture_.size.width; ++x) {
                const int owner = owner_at(x, y);
                const bool is_edge =
                    owner != std::min({owner_at(x - 1, y), owner_at(x + 1, y), owner_at(x, y - 1), owner_at(x, y + 1)});
                const double tint = is_edge ? 1 : 0.3;
                const double under = photo != nullptr ? 0.7 * grey_of(*photo, on_canvas(x, y)) : 0;
                for (int channel = 0; channel < 3; ++channel)
                    picture_.at(x, y)[channel] =
                        std::lround(owner == nobody ? under : std::lerp(under, inks[owner][channel], tint));
            }
        }
    }

    /// One that would cover another moves up or down, with a line to its place.
    void name(Point place, const std::string& caption, int scale, Ink ink) {
        constexpr int most_tries = 12;
        const Size size = caption_size(caption, scale);
        const auto plate_at = [&](int rows) {
            const int x = std::max(std::min(place.x - (size.width / 2), picture_.size.width - size.width), 0);
            const int y = std::max(
                std::min(place.y - (size.height / 2) + (rows * size.height), picture_.size.height - size.height), 0);
            return Rect{x, y, x + size.width, y + size.height};
        };
        Rect plate = plate_at(0);
        const auto is_under = [&](const Rect& other) { return !other.clipped(plate).empty(); };
        for (int tries = 1; tries <= most_tries && std::ranges::any_of(plates_, is_under); ++tries)
            plate = plate_at(tries % 2 == 0 ? -tries / 2 : (tries + 1) / 2);
        for (int y = std::min(place.y, plate.y1); y < std::max(place.y, plate.y0); ++y)
            std::ranges::copy(ink, picture_.at(place.x, y));
        draw_caption(picture_, plate.x0, plate.y0, caption, scale);
        plates_.push_back(plate);
    }

    [[nodiscard]] const Image& picture() const { return picture_; }

private:
    [[nodiscard]] int zoomed(int pixels) const { return static_cast<int>(std::floor(pixels * zoom_)); }
    [[nodiscard]] Point on_canvas(int x, int y) const {
        return {std::min(view_.x0 + static_cast<int>((x + 0.5) / zoom_), view_.x1 - 1),
                std::min(view_.y0 + static_cast<int>((y + 0.5) / zoom_), view_.y1 - 1)};
    }
    [[nodiscard]] int owner_at(int x, int y) const {
        const auto [width, height] = picture_.size;
        return owners_[(std::clamp(y, 0, height - 1) * width) + std::clamp(x, 0, width - 1)];
    }
    [[nodiscard]] int grey_of(const Image& photo, Point at) const {
        return photo.at(at.x * photo.size.width / canvas_.width,
                        at.y * photo.size.height / canvas_.height)[photo.channels < 3 ? 0 : 1];
    }

    Size canvas_;
    Rect view_;
    double zoom_;
    Image picture_;
    std::vector<int> owners_;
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
    constexpr std::size_t most_in_large_letters = 100;
    std::ranges::stable_sort(landmarks, std::greater<>(), [](const Landmark& each) { return each.mask->lit_pixels(); });
    Map map(canvas, view);
    std::vector<Ink> inks;
    std::vector<std::optional<Point>> places;
    for (const Landmark& landmark : landmarks) {
        places.push_back(map.claim(*landmark.mask, static_cast<int>(inks.size())));
        inks.push_back(landmark.ink.value_or(ink_of(inks.size())));
    }
    map.paint(inks, photo);
    // The smallest first, since their names have the least room to move.
    for (std::size_t index = landmarks.size(); index-- > 0;) {
        if (const auto place = places[index])
            map.name(*place, printable(landmarks[index].caption, 40), landmarks.size() > most_in_large_letters ? 1 : 2,
                     inks[index]);
    }
    return map.picture();
}

}  // namespace limn::surface
