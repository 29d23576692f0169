#include "surface/mask.hpp"

#include <algorithm>
#include <cstdlib>

namespace limn::surface {
namespace {

/// Past the image's edge, the edge pixel repeats.
Mask::Cell cell_at(const Image& grey, int tile_x, int tile_y) {
    Mask::Cell cell;
    const int x0 = tile_x * tile_px;
    const int inside = std::min(Mask::cell_px, grey.size.width - x0);
    auto* out = cell.data();
    for (int row = 0; row < Mask::cell_px; ++row) {
        const std::uint8_t* source = grey.at(x0, std::min((tile_y * tile_px) + row, grey.size.height - 1));
        out = std::copy_n(source, inside, out);
        out = std::fill_n(out, Mask::cell_px - inside, source[inside - 1]);
    }
    return cell;
}

bool is_flat_color_on_transparency(const Image& image) {
    const int colors = image.channels - 1;
    const std::uint8_t* const end = image.bytes.data() + image.bytes.size();
    const std::uint8_t* max_opaque = image.bytes.data();
    bool transparent = false;
    int brightest = 0;
    for (const std::uint8_t* pixel = image.bytes.data(); pixel != end; pixel += image.channels) {
        transparent = transparent || pixel[colors] < 255;
        if (pixel[colors] > max_opaque[colors]) max_opaque = pixel;
        brightest = std::max(brightest, *std::max_element(pixel, pixel + colors) * pixel[colors] / 255);
    }
    if (!transparent) return false;
    // Black paint is seldom quite even, and as luma it would light nothing.
    constexpr int nearly_black = 32;
    if (brightest <= nearly_black) return true;
    // Editors that keep premultiplied pixels export a soft edge with its colour off by up to 255 / alpha.
    for (const std::uint8_t* pixel = image.bytes.data(); pixel != end; pixel += image.channels) {
        for (int c = 0; c < colors; ++c) {
            if (std::abs(pixel[c] - max_opaque[c]) * pixel[colors] > 255) return false;
        }
    }
    return true;
}

}  // namespace

Mask::Mask(const Image& grey) : size_(grey.size) {
    build(grey, Rect::covering(size_));
}

Mask::Mask(const Image& part, int left, int top, Size canvas) : size_(canvas) {
    const Rect box = Rect{left, top, left + part.size.width, top + part.size.height}.clipped(Rect::covering(canvas));
    if (box.empty()) return;
    // The dark rim keeps a cell from repeating the part's edge as it does the canvas's.
    Rect window = box.grown({1, 1}).clipped(Rect::covering(canvas));
    window.x0 -= window.x0 % tile_px;
    window.y0 -= window.y0 % tile_px;
    Image grey = Image::blank(window.size(), 1);
    for (int y = box.y0; y < box.y1; ++y)
        std::copy_n(part.at(box.x0 - left, y - top), box.size().width, grey.at(box.x0 - window.x0, y - window.y0));
    build(grey, window);
}

void Mask::build(const Image& grey, const Rect& window) {
    coverage_ = cover(grey);
    if (coverage_.empty()) return;
    for (Rect& rect : coverage_)
        rect = {rect.x0 + window.x0, rect.y0 + window.y0, rect.x1 + window.x0, rect.y1 + window.y0};
    measure(grey, window);
    store(grey, window);
}

void Mask::measure(const Image& grey, const Rect& window) {
    Rect bright;
    std::uint64_t mass = 0;
    std::uint64_t moment_x = 0;
    std::uint64_t moment_y = 0;
    for (const Rect& rect : coverage_) {
        for (int y = rect.y0; y < rect.y1; ++y) {
            const std::uint8_t* row = grey.at(0, y - window.y0);
            for (int x = rect.x0; x < rect.x1; ++x) {
                const std::uint64_t value = row[x - window.x0];
                lit_pixels_ += value > 0 ? 1 : 0;
                mass += value;
                moment_x += value * x;
                moment_y += value * y;
                if (value >= 128) bright = bright.joined({x, y, x + 1, y + 1});
            }
        }
    }
    if (bright.empty()) return;
    const auto to_uv = [&](double x, double y) { return Uv{x / size_.width, y / size_.height}; };
    const auto mean = [&](std::uint64_t moment) { return static_cast<double>(moment) / static_cast<double>(mass); };
    placement_ = {.min = to_uv(bright.x0, bright.y0),
                  .max = to_uv(bright.x1, bright.y1),
                  .centroid = to_uv(mean(moment_x), mean(moment_y))};
}

void Mask::store(const Image& grey, const Rect& window) {
    // The tile before a lit pixel may hold it too, in its extra column or row.
    const Rect box = bounding_box(coverage_);
    tile_box_ = {std::max(box.x0 - 1, 0) / tile_px, std::max(box.y0 - 1, 0) / tile_px, ((box.x1 - 1) / tile_px) + 1,
                 ((box.y1 - 1) / tile_px) + 1};
    tiles_.reserve(tile_box_.size().area());
    for (int y = tile_box_.y0; y < tile_box_.y1; ++y) {
        for (int x = tile_box_.x0; x < tile_box_.x1; ++x) {
            const Cell cell = cell_at(grey, x - (window.x0 / tile_px), y - (window.y0 / tile_px));
            if (std::ranges::max(cell) == 0) {
                tiles_.push_back(dark);
            } else if (std::ranges::min(cell) == 255) {
                tiles_.push_back(solid);
            } else {
                tiles_.push_back(first_stored + cells_.size());
                cells_.push_back(cell);
            }
        }
    }
    cells_.shrink_to_fit();
}

std::size_t Mask::stored_bytes() const {
    return (tiles_.size() * sizeof(std::uint32_t)) + (cells_.size() * sizeof(Cell));
}

std::uint8_t Mask::at(int x, int y) const {
    if (x < 0 || y < 0 || x >= size_.width || y >= size_.height) return 0;
    const int column = (x / tile_px) - tile_box_.x0;
    const int row = (y / tile_px) - tile_box_.y0;
    const Size box = tile_box_.size();
    if (column < 0 || row < 0 || column >= box.width || row >= box.height) return 0;
    const std::uint32_t tile = tiles_[(row * box.width) + column];
    if (tile < first_stored) return tile == solid ? 255 : 0;
    return cells_[tile - first_stored][(y % tile_px * cell_px) + (x % tile_px)];
}

Image Mask::dense() const {
    Image grey = Image::blank(size_, 1);
    auto next = tiles_.begin();
    for (int y0 = tile_box_.y0 * tile_px; y0 < tile_box_.y1 * tile_px; y0 += tile_px) {
        for (int x0 = tile_box_.x0 * tile_px; x0 < tile_box_.x1 * tile_px; x0 += tile_px) {
            const std::uint32_t tile = *next++;
            const Size part = Rect{x0, y0, x0 + tile_px, y0 + tile_px}.clipped(Rect::covering(size_)).size();
            for (int row = 0; tile != dark && row < part.height; ++row) {
                std::uint8_t* out = grey.at(x0, y0 + row);
                if (tile == solid) {
                    std::fill_n(out, part.width, 255);
                } else {
                    std::copy_n(&cells_[tile - first_stored][std::size_t{cell_px} * row], part.width, out);
                }
            }
        }
    }
    return grey;
}

Image Mask::cropped(const Rect& box) const {
    Image grey = Image::blank(box.size(), 1);
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) *grey.at(x - box.x0, y - box.y0) = at(x, y);
    }
    return grey;
}

Image to_grey(Image exported) {
    if (exported.channels == 1) return exported;
    const bool has_alpha = exported.channels % 2 == 0;
    const bool alpha_alone = has_alpha && is_flat_color_on_transparency(exported);
    Image grey = Image::blank(exported.size, 1);
    const std::uint8_t* pixel = exported.bytes.data();
    for (std::uint8_t& value : grey.bytes) {
        constexpr unsigned scale = 10000;  // Of the Rec. 709 weights.
        const unsigned luma =
            exported.channels < 3 ? scale * pixel[0] : (2126U * pixel[0]) + (7152U * pixel[1]) + (722U * pixel[2]);
        const unsigned alpha = has_alpha ? pixel[exported.channels - 1] : 255;
        value = alpha_alone ? alpha : ((luma * alpha) + (255 * scale / 2)) / (255 * scale);
        pixel += exported.channels;
    }
    return grey;
}

}  // namespace limn::surface
