#include "render/sample_points.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace limn::render {
namespace {

constexpr std::size_t sample_budget = std::size_t{1} << 21;
/// With this many, evenly spread, the mean of an area is within about 1% whatever is drawn on it.
constexpr std::size_t max_area_samples = 4096;
constexpr std::size_t max_line_samples = std::size_t{1} << 18;

struct WeighedTile {
    const surface::Mask* mask = nullptr;
    Rect pixels;
    /// The sum of the mask's levels.
    std::uint64_t weight = 0;
};

void each_pixel_of(const Rect& rect, const auto& visit) {
    for (int y = rect.y0; y < rect.y1; ++y) {
        for (int x = rect.x0; x < rect.x1; ++x) visit(x, y);
    }
}

void add_lit_tiles(const surface::Mask& mask, Size canvas, std::vector<WeighedTile>& tiles) {
    constexpr int side = surface::tile_px;
    auto entry = mask.tiles().begin();
    each_pixel_of(mask.tile_box(), [&](int column, int row) {
        const std::uint32_t kind = *entry++;
        const Rect whole{column * side, row * side, (column + 1) * side, (row + 1) * side};
        WeighedTile tile{&mask, whole.clipped(Rect::covering(canvas))};
        if (kind == surface::Mask::dark || tile.pixels.empty()) return;
        if (kind == surface::Mask::solid) {
            tile.weight = 255 * tile.pixels.size().area();
        } else {
            each_pixel_of(tile.pixels, [&](int x, int y) { tile.weight += mask.at(x, y); });
        }
        tiles.push_back(tile);
    });
}

/// From 0 to 1. Successive values are spread evenly, and never fall into step with a pattern on the canvas.
double golden_fraction(std::size_t index) {
    return std::fmod(0.5 + (static_cast<double>(index) * std::numbers::phi), 1.0);
}

/// Walks along a polyline, in pixels.
class LineWalk {
public:
    struct Place {
        double x = 0;
        double y = 0;
        /// A step of one pixel at a right angle to the line.
        double across_x = 0;
        double across_y = 1;
    };

    LineWalk(std::span<const Uv> corners, Size canvas) : corners_(corners), canvas_(canvas) {}

    [[nodiscard]] double length() const {
        double sum = 0;
        for (std::size_t segment = 0; segment + 1 < corners_.size(); ++segment) sum += length_of(segment);
        return sum;
    }

    /// `distance` from the first corner never falls from one call to the next.
    Place at(double distance) {
        while (segment_ + 2 < corners_.size() && distance >= passed_ + length_of(segment_))
            passed_ += length_of(segment_++);
        const Uv from = corners_[segment_];
        Place place{from.u * canvas_.width, from.v * canvas_.height};
        if (const double length = length_of(segment_); length > 0) {
            const Uv to = corners_[segment_ + 1];
            place.across_x = (from.v - to.v) * canvas_.height / length;
            place.across_y = (to.u - from.u) * canvas_.width / length;
            place.x += place.across_y * (distance - passed_);
            place.y -= place.across_x * (distance - passed_);
        }
        return place;
    }

private:
    [[nodiscard]] double length_of(std::size_t segment) const {
        return std::hypot((corners_[segment + 1].u - corners_[segment].u) * canvas_.width,
                          (corners_[segment + 1].v - corners_[segment].v) * canvas_.height);
    }

    std::span<const Uv> corners_;
    Size canvas_;
    std::size_t segment_ = 0;
    double passed_ = 0;
};

}  // namespace

SamplePoints::SamplePoints(Size canvas, std::size_t places)
    : canvas_(canvas),
      max_for_line_(std::clamp<std::size_t>(sample_budget / std::max<std::size_t>(places, 1), 1, max_line_samples)),
      max_for_area_(std::min(max_for_line_, max_area_samples)) {}

void SamplePoints::add_region(const surface::Pack& pack, std::span<const surface::Slice> members) {
    std::vector<WeighedTile> tiles;
    for (const surface::Slice slice : members) add_lit_tiles(pack.layers[slice].mask, canvas_, tiles);
    double total = 0;
    for (const WeighedTile& tile : tiles) total += static_cast<double>(tile.weight);

    // The masks' weight is cut into equal shares, and each share gets one sample. A small region is read whole.
    const double share = total / static_cast<double>(max_for_area_);
    const bool is_whole = share <= 255;
    std::size_t taken = 0;
    double due = share * golden_fraction(taken);
    double passed = 0;
    for (const WeighedTile& tile : tiles) {
        if (!is_whole && due >= passed + static_cast<double>(tile.weight)) {
            passed += static_cast<double>(tile.weight);
            continue;
        }
        each_pixel_of(tile.pixels, [&](int x, int y) {
            const std::uint8_t level = tile.mask->at(x, y);
            if (is_whole && level > 0) add_pixel(x, y, level);
            passed += level;
            while (!is_whole && due < passed) {
                add_pixel(x, y, 1);
                ++taken;
                due = share * (static_cast<double>(taken) + golden_fraction(taken));
            }
        });
    }
    end_light();
}

void SamplePoints::add_disc(Uv centre, double radius) {
    const double x = centre.u * canvas_.width;
    const double y = centre.v * canvas_.height;
    const double reach = radius * canvas_.height;
    const auto count = static_cast<double>(max_for_area_);
    if (std::numbers::pi * reach * reach <= count) {
        const Rect box{static_cast<int>(x - reach), static_cast<int>(y - reach), static_cast<int>(x + reach) + 1,
                       static_cast<int>(y + reach) + 1};
        each_pixel_of(box, [&](int column, int row) {
            if (std::hypot(column + 0.5 - x, row + 0.5 - y) <= reach) add(column + 0.5, row + 0.5);
        });
    } else {
        // Vogel's spiral covers a disc evenly.
        for (std::size_t index = 0; index < max_for_area_; ++index) {
            const double out = reach * std::sqrt((static_cast<double>(index) + 0.5) / count);
            const double angle = 2 * std::numbers::pi * golden_fraction(index);
            add(x + (out * std::cos(angle)), y + (out * std::sin(angle)));
        }
    }
    if (samples_.size() == light_begin()) add(x, y);
    end_light();
}

void SamplePoints::add_line(std::span<const Uv> corners, double radius, int lights) {
    // Steps that fall in one pixel become one sample, so each pixel counts by how much of the line is in it.
    constexpr double steps_a_pixel = 8;
    constexpr int max_lanes_a_side = 4;
    const double reach = radius * canvas_.height;
    const int lanes_a_side = std::min(static_cast<int>(std::round(reach)), max_lanes_a_side);
    std::vector lanes((2 * lanes_a_side) + 1, LineWalk(corners, canvas_));
    const double stretch = lanes.front().length() / lights;
    const std::size_t affordable = max_for_line_ / lanes.size() / lights;
    const auto wanted = static_cast<std::size_t>(std::ceil(stretch * steps_a_pixel));
    const auto steps = static_cast<int>(std::max<std::size_t>(std::min(wanted, affordable), 1));
    for (int light = 0; light < lights; ++light) {
        for (int lane = -lanes_a_side; lane <= lanes_a_side; ++lane) {
            const double aside = reach * lane / std::max(lanes_a_side, 1);
            for (int step = 0; step < steps; ++step) {
                const LineWalk::Place place = lanes[lane + lanes_a_side].at(stretch * (light + ((step + 0.5) / steps)));
                add(place.x + (aside * place.across_x), place.y + (aside * place.across_y));
            }
        }
        end_light();
    }
}

void SamplePoints::add(double x, double y) {
    // The far edges belong to the last pixels, and rounding may put a line on an edge a little outside it.
    constexpr double slack = 0.01;
    if (x < -slack || y < -slack || x > canvas_.width + slack || y > canvas_.height + slack) return;
    add_pixel(std::min(static_cast<int>(x), canvas_.width - 1), std::min(static_cast<int>(y), canvas_.height - 1), 1);
}

void SamplePoints::add_pixel(int x, int y, float weight) {
    const Sample sample{static_cast<float>((x + 0.5) / canvas_.width), static_cast<float>((y + 0.5) / canvas_.height),
                        weight};
    if (samples_.size() > light_begin() && samples_.back().u == sample.u && samples_.back().v == sample.v) {
        samples_.back().weight += weight;
    } else {
        samples_.push_back(sample);
    }
}

void SamplePoints::end_light() {
    const auto own = std::span(samples_).subspan(light_begin());
    double total = 0;
    for (const Sample& sample : own) total += sample.weight;
    for (Sample& sample : own) sample.weight = static_cast<float>(sample.weight / total);
    ends_.push_back(static_cast<std::uint32_t>(samples_.size()));
}

}  // namespace limn::render
