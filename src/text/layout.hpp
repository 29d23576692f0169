#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "text/font.hpp"

/// Shapes text into glyphs. Any thread may call these, several at once.
namespace limn::text {

inline constexpr std::size_t max_characters = 2000;

enum class Align : std::uint8_t { left, center, right };

/// The share of the room to spare that goes to the left.
[[nodiscard]] constexpr double share_at_left(Align align) {
    return 0.5 * std::to_underlying(align);
}

/// In ems, with y downwards.
struct Box {
    double x0 = 0;
    double y0 = 0;
    double x1 = 0;
    double y1 = 0;

    [[nodiscard]] double width() const { return x1 - x0; }
    [[nodiscard]] double height() const { return y1 - y0; }
};

struct Outline;

/// Shaped text. Lengths are in ems, from the left end of the widest line and down from the first baseline.
struct Layout {
    struct Glyph {
        std::shared_ptr<const Outline> outline;
        double x = 0;
        double y = 0;
    };

    /// Only those that have ink.
    std::vector<Glyph> glyphs;
    /// The advance of the widest line.
    double width = 0;
    /// The box round all the glyphs.
    Box ink;
    /// The characters that no font has, each once.
    std::u32string missing;
};

struct Style {
    Align align = Align::center;
    /// Whether a character that no font has is drawn as an empty box. Otherwise it is left out.
    bool marks_missing = false;
};

[[nodiscard]] std::size_t count_characters(std::string_view utf8);

/// What `font` lacks comes from the bundled font. It fails past max_characters, or if the font is damaged.
[[nodiscard]] Result<Layout> lay_out(std::string_view utf8, const Font& font, const Style& style);

/// For a message: `"東" (U+6771), "京" (U+4EAC)`, and past the first few, how many more.
[[nodiscard]] std::string name_characters(std::u32string_view characters);

}  // namespace limn::text
