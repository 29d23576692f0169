#pragma once

#include <algorithm>
#include <cstddef>

namespace limn {

/// In pixels.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const Size&) const = default;
};

/// In pixels from the top left. The maxima are exclusive.
struct Rect {
    int x0 = 0;
    int y0 = 0;
    int x1 = 0;
    int y1 = 0;

    [[nodiscard]] static Rect covering(Size size) { return {0, 0, size.width, size.height}; }

    [[nodiscard]] bool empty() const { return x1 <= x0 || y1 <= y0; }
    [[nodiscard]] Size size() const { return {x1 - x0, y1 - y0}; }
    [[nodiscard]] Rect grown(Size by) const { return {x0 - by.width, y0 - by.height, x1 + by.width, y1 + by.height}; }

    [[nodiscard]] Rect clipped(const Rect& to) const {
        return {std::max(x0, to.x0), std::max(y0, to.y0), std::min(x1, to.x1), std::min(y1, to.y1)};
    }

    [[nodiscard]] Rect joined(const Rect& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return {std::min(x0, other.x0), std::min(y0, other.y0), std::max(x1, other.x1), std::max(y1, other.y1)};
    }

    bool operator==(const Rect&) const = default;
};

/// 0..1 across a picture, from the top left. A pixel's uv is its centre.
struct Uv {
    double u = 0;
    double v = 0;

    bool operator==(const Uv&) const = default;
};

}  // namespace limn
