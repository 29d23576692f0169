#include "text/font.hpp"

#include <harfbuzz/hb.h>

#include <algorithm>

#include "text/outline.hpp"

namespace limn::text {
namespace {

// #embed is from C23. GCC and Clang take it in C++ too.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc23-extensions"
#endif
// NOLINTNEXTLINE(modernize-avoid-c-arrays): its size comes from the file.
const unsigned char bundled_bytes[] = {
#embed "font/DejaVuSansCondensed-Bold.ttf"
};

}  // namespace

Font::Font(std::string_view bytes, std::shared_ptr<const std::string> owner) : owner_(std::move(owner)), bytes_(bytes) {
    // A damaged font gives HarfBuzz's empty objects, which are safe to use.
    hb_blob_t* blob = hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, 0);
    shaper_.reset(hb_font_create(face), hb_font_destroy);
    hb_font_make_immutable(shaper());
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

const Font& Font::bundled() {
    static const Font font({reinterpret_cast<const char*>(bundled_bytes), sizeof(bundled_bytes)}, nullptr);
    return font;
}

Result<Font> Font::read(const MediaFile& file) {
    if (file.bytes() > max_file_bytes)
        return fail(Code::too_large, "is over the limit of {} MB for a font", max_file_bytes >> 20);
    const auto bytes = std::make_shared<std::string>(file.bytes(), '\0');
    bytes->resize(LIMN_TRY(file.read_at(0, *bytes)));
    Font font(*bytes, bytes);
    // FreeType opens more formats than HarfBuzz shapes, so HarfBuzz is asked first.
    if (hb_face_get_glyph_count(hb_font_get_face(font.shaper())) == 0)
        return fail(Code::invalid, "is no TTF, OTF or TTC font, or is damaged");
    LIMN_TRY(OutlineReader::open(font));
    return font;
}

double Font::units_per_em() const {
    return hb_face_get_upem(hb_font_get_face(shaper()));
}

double Font::line_pitch() const {
    hb_font_extents_t extents{};
    hb_font_get_h_extents(shaper(), &extents);
    const double units = static_cast<double>(extents.ascender) - extents.descender + extents.line_gap;
    // Some fonts state nonsense here.
    return std::clamp(units / units_per_em(), 0.8, 3.0);
}

}  // namespace limn::text
