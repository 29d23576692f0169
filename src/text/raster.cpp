#include "text/raster.hpp"

#include <freetype/ftoutln.h>

#include <algorithm>
#include <cmath>

#include "text/outline.hpp"

namespace limn::text {
namespace {

/// The most pixels that the boxes of all the glyphs may cover together.
constexpr double max_glyph_pixels = 512e6;
/// FreeType's spans have 16-bit positions.
constexpr int max_glyph_side_px = 32000;

/// Where one glyph's spans go.
struct SpanTarget {
    Image* picture = nullptr;
    int x = 0;
    int y = 0;
};

/// Coverage is added, so that letters which join show no seam.
void add_spans(int y, int count, const FT_Span* spans, void* user) {
    const auto& target = *static_cast<const SpanTarget*>(user);
    for (const FT_Span& span : std::span(spans, count)) {
        for (std::uint8_t& pixel : std::span(target.picture->at(target.x + span.x, target.y + y), span.len))
            pixel = std::min(pixel + span.coverage, 255);
    }
}

/// The glyph's origin is at (x, y) in the picture. A glyph that FreeType refuses is left out.
void add_glyph(FT_Library library, Outline outline, double em_px, double x, double y, Image& picture) {
    const auto within = [](double position, int side) {
        return static_cast<int>(std::clamp<double>(position, 0, side));
    };
    const auto [width, height] = picture.size;
    const Box& ink = outline.ink;
    const Rect box{within(x + (ink.x0 * em_px) - 1, width), within(y + (ink.y0 * em_px) - 1, height),
                   within(x + (ink.x1 * em_px) + 2, width), within(y + (ink.y1 * em_px) + 2, height)};
    if (box.empty()) return;

    // FreeType counts in 64ths of a pixel. The glyph is turned over, so that y runs down the picture.
    const auto fixed = [](double pixels) { return std::lround(64 * std::clamp(pixels, -1e6, 1e6)); };
    const double scale = em_px / outline.units_per_em;
    for (FT_Vector& point : outline.points) {
        point = {fixed(x - box.x0 + (static_cast<double>(point.x) * scale)),
                 fixed(y - box.y0 - (static_cast<double>(point.y) * scale))};
    }
    FT_Outline shape{.n_contours = static_cast<decltype(FT_Outline::n_contours)>(outline.contours.size()),
                     .n_points = static_cast<decltype(FT_Outline::n_points)>(outline.points.size()),
                     .points = outline.points.data(),
                     .tags = outline.tags.data(),
                     .contours = outline.contours.data(),
                     .flags = outline.flags};
    SpanTarget target{&picture, box.x0, box.y0};
    FT_Raster_Params params{.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                            .gray_spans = add_spans,
                            .user = &target,
                            .clip_box = {0, 0, std::min(box.size().width, max_glyph_side_px),
                                         std::min(box.size().height, max_glyph_side_px)}};
    FT_Outline_Render(library, &shape, &params);
}

}  // namespace

Result<Image> rasterize(const Layout& layout, double em_px, double x, double y, Size size) {
    const FreeType library = LIMN_TRY(start_freetype());
    Image picture = Image::blank(size, 1);
    for (const Layout::Glyph& glyph : layout.glyphs)
        add_glyph(library.get(), *glyph.outline, em_px, x + (glyph.x * em_px), y + (glyph.y * em_px), picture);
    return picture;
}

Result<Image> rasterize_to_fit(const Layout& layout, Size box) {
    const Box& ink = layout.ink;
    double square_ems = 0;
    for (const Layout::Glyph& glyph : layout.glyphs)
        square_ems += glyph.outline->ink.width() * glyph.outline->ink.height();
    const double em_px =
        std::min({box.width / ink.width(), box.height / ink.height(), std::sqrt(max_glyph_pixels / square_ems)});
    const auto side = [&](double ems, int max) { return std::clamp(static_cast<int>(std::ceil(ems * em_px)), 1, max); };
    const Size size{side(ink.width(), box.width), side(ink.height(), box.height)};
    return rasterize(layout, em_px, (size.width - ((ink.x0 + ink.x1) * em_px)) / 2,
                     (size.height - ((ink.y0 + ink.y1) * em_px)) / 2, size);
}

}  // namespace limn::text
