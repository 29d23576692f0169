#include "text/caption.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "text/raster.hpp"

namespace limn::text {
namespace {

/// The height of a line of the bundled font, and that of its capitals.
constexpr double line_ems = 1.2;
constexpr double capital_ems = 0.73;
/// A plate's margin at each end.
constexpr double padding_ems = 0.2;

/// The bundled font is sound and the text is cut to the limit, so only a lack of memory leaves this empty.
Layout lay_out_line(std::string_view utf8) {
    const std::string line = replaced(replaced(utf8.substr(0, max_characters), "\r", ""), "\n", " ");
    return lay_out(line, Font::bundled(), {.align = Align::left, .marks_missing = true}).value_or(Layout{});
}

Size plate_size(const Layout& layout, int em_px) {
    return {static_cast<int>(std::ceil((layout.width + (2 * padding_ems)) * em_px)),
            static_cast<int>(std::ceil(line_ems * em_px))};
}

/// Starts `indent_px` from the left of `box`, with the capitals in the middle of its height.
void paint_line(Image& picture, const Rect& box, const Layout& layout, double em_px, double indent_px, Ink ink) {
    // Accents may reach past the box.
    const int reach = static_cast<int>(em_px / 2);
    const Rect area = box.grown({reach, reach}).clipped(Rect::covering(picture.size));
    if (area.empty()) return;
    const double baseline = std::floor((box.y0 + box.y1 + (capital_ems * em_px)) / 2);
    const Result<Image> coverage =
        rasterize(layout, em_px, box.x0 + indent_px - area.x0, baseline - area.y0, area.size());
    if (!coverage) return;
    for (int y = area.y0; y < area.y1; ++y) {
        for (int x = area.x0; x < area.x1; ++x) {
            const int share = *coverage->at(x - area.x0, y - area.y0);
            std::uint8_t* pixel = picture.at(x, y);
            for (std::size_t channel = 0; channel < ink.size(); ++channel)
                pixel[channel] = ((ink[channel] * share) + (pixel[channel] * (255 - share)) + 127) / 255;
        }
    }
}

}  // namespace

void draw_line(Image& picture, const Rect& box, std::string_view utf8, Ink ink, Align align) {
    const Layout layout = lay_out_line(utf8);
    if (box.empty() || layout.width <= 0) return;
    const auto [width, height] = box.size();
    const double em_px = std::min(height / line_ems, width / layout.width);
    paint_line(picture, box, layout, em_px, share_at_left(align) * (width - (layout.width * em_px)), ink);
}

Size caption_size(std::string_view utf8, int em_px) {
    return plate_size(lay_out_line(utf8), em_px);
}

void draw_caption(Image& picture, int x, int y, std::string_view utf8, int em_px, Ink ink) {
    const Layout layout = lay_out_line(utf8);
    const Size size = plate_size(layout, em_px);
    const Rect plate{x, y, x + size.width, y + size.height};
    const Rect seen = plate.clipped(Rect::covering(picture.size));
    if (seen.empty()) return;
    for (int row = seen.y0; row < seen.y1; ++row) {
        for (std::uint8_t& channel : std::span(picture.at(seen.x0, row), ink.size() * seen.size().width)) channel /= 5;
    }
    paint_line(picture, plate, layout, em_px, padding_ems * em_px, ink);
}

}  // namespace limn::text
