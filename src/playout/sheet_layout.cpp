#include "playout/sheet_layout.hpp"

#include <algorithm>
#include <cmath>

#include "formats/lettering.hpp"

namespace limn::playout {

int sheet_columns(std::size_t frame_count) {
    return static_cast<int>(std::ceil(std::sqrt(frame_count)));
}

Image lay_out_sheet(std::span<const Image> frames, std::span<const std::string> captions, std::string_view title) {
    constexpr int gutter_px = 4;
    constexpr int margin_px = 4;
    constexpr int caption_scale = 2;
    constexpr int title_scale = 5;
    constexpr std::uint8_t gutter_grey = 96;

    const int count = static_cast<int>(frames.size());
    const int columns = sheet_columns(frames.size());
    const int rows = (count + columns - 1) / columns;
    const Size frame = frames.front().size;
    const int caption_px = caption_size("", caption_scale).height + margin_px;
    const int title_px = title.empty() ? 0 : caption_size(title, title_scale).height + (6 * margin_px);
    const Size card{std::max(frame.width, caption_size("00.00 s, kick +0.00", caption_scale).width),
                    caption_px + frame.height};
    const Size cell{card.width + gutter_px, card.height + gutter_px};

    Image page = Image::blank({(columns * cell.width) - gutter_px, title_px + (rows * cell.height) - gutter_px}, 3);
    std::fill(page.at(0, title_px), page.bytes.data() + page.bytes.size(), gutter_grey);
    if (!title.empty()) draw_caption(page, margin_px, 3 * margin_px, title, title_scale);
    for (int index = 0; index < count; ++index) {
        const int x = index % columns * cell.width;
        const int y = title_px + (index / columns * cell.height);
        for (int row = 0; row < caption_px; ++row) std::fill_n(page.at(x, y + row), 3 * card.width, 0);
        draw_caption(page, x + margin_px, y + margin_px, captions[index], caption_scale);
        for (int row = 0; row < frame.height; ++row)
            std::copy_n(frames[index].at(0, row), 3 * frame.width, page.at(x, y + caption_px + row));
    }
    return page;
}

}  // namespace limn::playout
