#include "surface/coverage.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

namespace limn::surface {
namespace {

/// Joins rectangles of equal width that stand on one another. They come band by band from the top.
Coverage stacked(const Coverage& spans) {
    Coverage merged;
    std::map<std::pair<int, int>, std::size_t> lowest_with_sides;
    for (const Rect& span : spans) {
        const auto [entry, is_new] = lowest_with_sides.try_emplace({span.x0, span.x1}, merged.size());
        if (!is_new && merged[entry->second].y1 == span.y0) {
            merged[entry->second].y1 = span.y1;
        } else {
            entry->second = merged.size();
            merged.push_back(span);
        }
    }
    return merged;
}

Rect without_dark_rows(Rect span, const Image& grey) {
    const auto dark = [&](int y) {
        const std::span row(grey.at(span.x0, y), span.x1 - span.x0);
        return std::ranges::max(row) == 0;
    };
    while (dark(span.y0)) ++span.y0;
    while (dark(span.y1 - 1)) --span.y1;
    return span;
}

}  // namespace

Coverage cover(const Image& grey) {
    const int width = grey.size.width;
    Coverage spans;
    std::vector<std::uint8_t> lit_columns(width);
    for (int y0 = 0; y0 < grey.size.height; y0 += tile_px) {
        const int y1 = std::min(y0 + tile_px, grey.size.height);
        std::ranges::fill(lit_columns, 0);
        for (int y = y0; y < y1; ++y) {
            std::ranges::transform(lit_columns, std::span(grey.at(0, y), width), lit_columns.begin(), std::bit_or<>());
        }
        for (int x = 0; x < width; ++x) {
            if (lit_columns[x] == 0) continue;
            // A gap narrower than a tile is cheaper to draw over than to stop for.
            Rect span{x, y0, x + 1, y1};
            for (; x < width && x < span.x1 + tile_px; ++x) {
                if (lit_columns[x] != 0) span.x1 = x + 1;
            }
            --x;
            spans.push_back(without_dark_rows(span, grey));
        }
    }
    return stacked(spans);
}

Coverage grow(std::span<const Rect> coverage, Size by, Size canvas) {
    // Taller bands for a longer reach keep the work, and the count of rectangles, from growing with it.
    const int band_px = std::max(tile_px, by.height / 4);
    std::vector<Coverage> bands((canvas.height / band_px) + 1);
    for (const Rect& rect : coverage) {
        const Rect grown = rect.grown(by).clipped(Rect::covering(canvas));
        for (int band = grown.y0 / band_px; band * band_px < grown.y1; ++band) {
            bands[band].push_back(grown.clipped({0, band * band_px, canvas.width, (band + 1) * band_px}));
        }
    }
    Coverage spans;
    for (Coverage& pieces : bands) {
        std::ranges::sort(pieces, {}, &Rect::x0);
        const std::size_t first = spans.size();
        for (const Rect& piece : pieces) {
            if (spans.size() > first && piece.x0 <= spans.back().x1) {
                spans.back() = spans.back().joined(piece);
            } else {
                spans.push_back(piece);
            }
        }
    }
    return stacked(spans);
}

Rect bounding_box(std::span<const Rect> coverage) {
    Rect box;
    for (const Rect& rect : coverage) box = box.joined(rect);
    return box;
}

}  // namespace limn::surface
