#include "text/layout.hpp"

#include <harfbuzz/hb.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "text/outline.hpp"
#include "text/runs.hpp"

namespace limn::text {
namespace {

/// A damaged font may turn one character into any number of glyphs, of any complexity.
constexpr std::size_t max_outline_points = 4'000'000;

/// Lengths are in ems, with y downwards.
struct ShapedGlyph {
    std::uint32_t id = 0;
    std::shared_ptr<const Outline> outline;
    double x_offset = 0;
    double y_offset = 0;
    double advance = 0;

    [[nodiscard]] bool has_ink() const { return outline && outline->ink.width() > 0 && outline->ink.height() > 0; }
};

/// Characters that are drawn together, such as a letter and its marks, and their glyphs from left to right.
struct Cluster {
    int start = 0;
    int end = 0;
    std::vector<ShapedGlyph> glyphs;
};

/// Whether the character is meant to be seen, unlike a space, a joiner or a variation selector.
bool needs_ink(std::uint32_t code) {
    const utf8proc_property_t& property = *utf8proc_get_property(static_cast<std::int32_t>(code));
    constexpr std::uint32_t blank_braille = 0x2800;
    constexpr std::uint32_t object_replacement = 0xFFFC;
    return property.ignorable == 0 && property.category != UTF8PROC_CATEGORY_ZS && code != blank_braille &&
           code != object_replacement;
}

/// One font, ready for one thread.
struct Shaper {
    /// From left to right. The rest of the line is context, so that letters join across runs.
    std::vector<Cluster> shape(const Line& line, const Run& run) {
        const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer(hb_buffer_create(), hb_buffer_destroy);
        hb_buffer_add_codepoints(buffer.get(), line.data(), static_cast<int>(line.size()), run.start,
                                 run.end - run.start);
        hb_buffer_set_direction(buffer.get(), run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), run.script);
        hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        hb_shape(font->shaper(), buffer.get(), nullptr, 0);

        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        const double em = font->units_per_em();
        std::map<int, std::vector<ShapedGlyph>> by_start;
        for (unsigned index = 0; index < count; ++index) {
            by_start[static_cast<int>(infos[index].cluster)].push_back(
                {.id = infos[index].codepoint,
                 .outline = outlines.outline(infos[index].codepoint),
                 .x_offset = positions[index].x_offset / em,
                 .y_offset = -(positions[index].y_offset / em),
                 .advance = positions[index].x_advance / em});
        }
        std::vector<Cluster> clusters;
        for (auto& [start, glyphs] : by_start) {
            if (!clusters.empty()) clusters.back().end = start;
            clusters.push_back({start, run.end, std::move(glyphs)});
        }
        if (run.is_right_to_left) std::ranges::reverse(clusters);
        return clusters;
    }

    const Font* font = nullptr;
    OutlineReader outlines;
};

std::span<const std::uint32_t> characters_of(const Cluster& cluster, const Line& line) {
    return std::span(line).subspan(cluster.start, cluster.end - cluster.start);
}

/// Glyph 0 is a font's sign for a character that it lacks. A font of coloured emoji has glyphs, but they are empty.
bool is_drawable(const Cluster& cluster, const Line& line) {
    const auto is_absent = [](const ShapedGlyph& glyph) { return glyph.id == 0 || !glyph.outline; };
    if (std::ranges::any_of(cluster.glyphs, is_absent)) return false;
    return std::ranges::any_of(cluster.glyphs, &ShapedGlyph::has_ink) ||
           std::ranges::none_of(characters_of(cluster, line), needs_ink);
}

/// Shapes a run with the first shaper, and each stretch that it cannot draw with the next.
std::vector<Cluster> shape_with_fallback(const Line& line, const Run& run, std::span<Shaper> shapers) {
    std::vector<Cluster> own = shapers.front().shape(line, run);
    if (shapers.size() == 1) return own;
    const auto is_kept = [&](const Cluster& cluster) { return is_drawable(cluster, line); };
    std::vector<Cluster> clusters;
    for (auto next = own.begin(); next != own.end();) {
        if (is_kept(*next)) {
            clusters.push_back(std::move(*next++));
            continue;
        }
        const auto past = std::find_if(next, own.end(), is_kept);
        const Cluster& last = *std::prev(past);
        const Run stretch{std::min(next->start, last.start), std::max(next->end, last.end), run.script,
                          run.is_right_to_left};
        std::ranges::move(shapers[1].shape(line, stretch), std::back_inserter(clusters));
        next = past;
    }
    return clusters;
}

void note_missing(std::span<const std::uint32_t> characters, const Font& font, std::u32string& missing) {
    for (const std::uint32_t code : characters) {
        hb_codepoint_t glyph = 0;
        if (needs_ink(code) && hb_font_get_nominal_glyph(font.shaper(), code, &glyph) == 0 &&
            !missing.contains(static_cast<char32_t>(code)))
            missing.push_back(static_cast<char32_t>(code));
    }
}

/// Adds a line that starts at x = 0, and returns its advance.
Result<double> add_line(Layout& layout, const Line& line, double baseline, std::span<Shaper> shapers,
                        const Style& style) {
    const std::vector<Run> runs = LIMN_TRY(visual_runs(line));
    double pen = 0;
    for (const Run& run : runs) {
        for (const Cluster& cluster : shape_with_fallback(line, run, shapers)) {
            if (!is_drawable(cluster, line))
                note_missing(characters_of(cluster, line), *shapers.back().font, layout.missing);
            for (const ShapedGlyph& glyph : cluster.glyphs) {
                if (glyph.id == 0 && !style.marks_missing) continue;
                if (glyph.has_ink())
                    layout.glyphs.push_back({glyph.outline, pen + glyph.x_offset, baseline + glyph.y_offset});
                pen += glyph.advance;
            }
        }
    }
    return pen;
}

Box ink_of(std::span<const Layout::Glyph> glyphs) {
    Box all;
    for (const Layout::Glyph& glyph : glyphs) {
        const Box& ink = glyph.outline->ink;
        const Box own{glyph.x + ink.x0, glyph.y + ink.y0, glyph.x + ink.x1, glyph.y + ink.y1};
        if (&glyph == glyphs.data()) all = own;
        all = {std::min(all.x0, own.x0), std::min(all.y0, own.y0), std::max(all.x1, own.x1), std::max(all.y1, own.y1)};
    }
    return all;
}

}  // namespace

std::size_t count_characters(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

Result<Layout> lay_out(std::string_view utf8, const Font& font, const Style& style) {
    constexpr std::size_t max_bytes_in_character = 4;
    if (count_characters(utf8) > max_characters || utf8.size() > max_bytes_in_character * max_characters)
        return fail(Code::too_large, "the text is over the limit of {} characters", max_characters);
    std::vector<Shaper> shapers;
    for (const Font* each : {&font, &Font::bundled()}) {
        if (!shapers.empty() && shapers.front().font == each) continue;
        OutlineReader outlines = LIMN_TRY(OutlineReader::open(*each));
        shapers.push_back({each, std::move(outlines)});
    }

    Layout layout;
    const double share = share_at_left(style.align);
    double baseline = 0;
    for (const Line& line : decode_lines(utf8)) {
        const std::size_t first = layout.glyphs.size();
        const double advance = LIMN_TRY(add_line(layout, line, baseline, shapers, style));
        for (Layout::Glyph& glyph : std::span(layout.glyphs).subspan(first)) glyph.x -= share * advance;
        layout.width = std::max(layout.width, advance);
        baseline += font.line_pitch();
    }
    std::size_t points = 0;
    for (Layout::Glyph& glyph : layout.glyphs) {
        glyph.x += share * layout.width;
        points += glyph.outline->points.size();
    }
    if (points > max_outline_points) return fail(Code::too_large, "has glyphs that are too complex for so much text");
    layout.ink = ink_of(layout.glyphs);
    return layout;
}

std::string name_characters(std::u32string_view characters) {
    constexpr std::size_t max_named = 8;
    std::string names;
    for (const char32_t character : characters.substr(0, max_named)) {
        const auto code = static_cast<std::int32_t>(character);
        std::array<std::uint8_t, 4> bytes{};
        const std::string utf8(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
        names += fmt::format("{}\"{}\" (U+{:04X})", names.empty() ? "" : ", ", utf8, code);
    }
    if (characters.size() > max_named) names += fmt::format(" and {} more", characters.size() - max_named);
    return names;
}

}  // namespace limn::text
