#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/color.hpp"
#include "base/text.hpp"

namespace limn::scene {

/// The way from one key to the next.
enum class Ease : std::uint8_t { linear, smooth, in, out, hold };
inline constexpr Names<5> ease_names{"linear", "smooth", "in", "out", "hold"};

/// Numbers or colours at points along one axis, and the ways between them. It rests at both ends.
class Keys {
public:
    struct Key {
        double at = 0;
        double value = 0;
        Color color{};
        Ease ease = Ease::linear;
    };

    /// There is at least one. They may come in any order, and of several at one point the last holds from there.
    explicit Keys(std::vector<Key> keys);

    [[nodiscard]] double value_at(double at) const;
    /// Colours are mixed as light, in linear RGB and weighted by their alphas, just as two bindings cross-fade.
    [[nodiscard]] Color color_at(double at) const;

    [[nodiscard]] std::size_t size() const { return points_.size(); }
    [[nodiscard]] double last_at() const { return points_.back().at; }
    /// The least and the most of its numbers.
    [[nodiscard]] std::array<double, 2> extent() const;

private:
    /// The colours are kept apart, so that a search through numbers touches little memory.
    struct Point {
        double at;
        double value;
        Ease ease;
    };

    /// Two neighbouring keys, and the eased share of the way between them.
    struct Segment {
        std::size_t from = 0;
        std::size_t to = 0;
        double share = 0;
    };

    [[nodiscard]] Segment segment_at(double at) const;

    std::vector<Point> points_;
    std::vector<Color> colors_;
};

}  // namespace limn::scene
