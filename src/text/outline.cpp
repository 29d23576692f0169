#include "text/outline.hpp"

#include <freetype/ftbbox.h>

namespace limn::text {

Result<FreeType> start_freetype() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return fail(Code::system, "FreeType could not be started");
    return FreeType(library, FT_Done_FreeType);
}

Result<OutlineReader> OutlineReader::open(const Font& font) {
    OutlineReader reader;
    reader.library_ = LIMN_TRY(start_freetype());
    reader.units_per_em_ = font.units_per_em();
    const auto* bytes = reinterpret_cast<const FT_Byte*>(font.bytes().data());
    if (FT_New_Memory_Face(reader.library_.get(), bytes, std::ssize(font.bytes()), 0, &reader.face_) != 0)
        return fail(Code::invalid, "is a damaged font");
    if (!FT_IS_SCALABLE(reader.face_)) return fail(Code::invalid, "is a font with no outlines");
    return reader;
}

std::shared_ptr<const Outline> OutlineReader::outline(std::uint32_t glyph) {
    const auto [entry, is_new] = outlines_.try_emplace(glyph);
    if (!is_new) return entry->second;
    // Unscaled outlines are not hinted, so none of the font's bytecode runs.
    if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) != 0 || face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return nullptr;
    FT_Outline& loaded = face_->glyph->outline;
    FT_BBox box{};
    if (FT_Outline_Get_BBox(&loaded, &box) != 0) return nullptr;
    const auto ems = [&](FT_Pos units) { return static_cast<double>(units) / units_per_em_; };
    entry->second =
        std::make_shared<Outline>(Outline{.points = {loaded.points, loaded.points + loaded.n_points},
                                          .tags = {loaded.tags, loaded.tags + loaded.n_points},
                                          .contours = {loaded.contours, loaded.contours + loaded.n_contours},
                                          .flags = loaded.flags & FT_OUTLINE_EVEN_ODD_FILL,
                                          .units_per_em = units_per_em_,
                                          .ink = {ems(box.xMin), -ems(box.yMax), ems(box.xMax), -ems(box.yMin)}});
    return entry->second;
}

}  // namespace limn::text
