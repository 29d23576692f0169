#include "playout/sheet_layout.hpp"

#include <algorithm>
#include <cmath>

#include "platform/log.hpp"
#include "text/caption.hpp"

namespace limn::playout {
namespace {

/// The page is a little lighter than an unlit wall, and a hairline goes round each frame, so that dark frames show.
constexpr text::Ink page_color{20, 21, 25};
constexpr text::Ink hairline_color{48, 50, 57};
constexpr text::Ink title_color{236, 234, 228};
constexpr text::Ink caption_color{148, 151, 160};

void fill_box(Image& page, const Rect& box, text::Ink color) {
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) std::ranges::copy(color, page.at(x, y));
    }
}

void warn_of_missing_characters(std::string_view title) {
    const Result<text::Layout> layout = text::lay_out(title, text::Font::bundled(), {});
    if (!layout || layout->missing.empty()) return;
    log::warning(fmt::format("the bundled font lacks {}, which the sheet's title shows as empty boxes",
                             text::name_characters(layout->missing)));
}

}  // namespace

int sheet_columns(std::size_t frame_count) {
    return static_cast<int>(std::ceil(std::sqrt(frame_count)));
}

Image lay_out_sheet(std::span<const Image> frames, std::span<const std::string> captions, std::string_view title) {
    // A frame may be tiny, and its caption must still be read.
    constexpr int min_card_px = 120;
    constexpr int min_caption_px = 15;

    const int count = static_cast<int>(frames.size());
    const int columns = sheet_columns(frames.size());
    const int rows = (count + columns - 1) / columns;
    const Size frame = frames.front().size;
    const int card_px = std::max(frame.width, min_card_px);
    // The spaces grow with the page. One with no title is a working picture, and keeps its room for the frames.
    const int unit = std::max(std::max(columns * card_px, rows * frame.height) / 160, 3);
    const int gutter = title.empty() ? unit : 2 * unit;
    const int margin = title.empty() ? unit : 7 * unit;
    const int title_px = 6 * unit;
    const int caption_px = std::max(std::min(3 * unit / 2, card_px / 10), min_caption_px);
    const int caption_gap = caption_px / 3;
    const int top = title.empty() ? margin : margin + title_px + (3 * unit);
    const Size cell{card_px + gutter, frame.height + caption_gap + caption_px + gutter};

    Image page =
        Image::blank({(2 * margin) + (columns * cell.width) - gutter, top + (rows * cell.height) - gutter + margin}, 3);
    fill_box(page, Rect::covering(page.size), page_color);
    warn_of_missing_characters(title);
    text::draw_line(page, {margin, margin - unit, page.size.width - margin, margin - unit + title_px}, title,
                    title_color);
    for (int index = 0; index < count; ++index) {
        const int x = margin + (index % columns * cell.width);
        const int y = top + (index / columns * cell.height);
        fill_box(page, Rect{x, y, x + frame.width, y + frame.height}.grown({1, 1}), hairline_color);
        for (int row = 0; row < frame.height; ++row)
            std::copy_n(frames[index].at(0, row), 3 * frame.width, page.at(x, y + row));
        const int caption_y = y + frame.height + caption_gap;
        text::draw_line(page, {x, caption_y, x + card_px, caption_y + caption_px}, captions[index], caption_color);
    }
    return page;
}

}  // namespace limn::playout
