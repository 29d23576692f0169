#pragma once

#include <freetype/freetype.h>

#include <cstdint>
#include <map>
#include <memory>
#include <type_traits>
#include <vector>

#include "text/font.hpp"
#include "text/layout.hpp"

/// Glyphs' shapes, from FreeType. Only this folder includes it.
namespace limn::text {

/// FreeType's objects are for one thread at a time, so each piece of work has a library of its own.
using FreeType = std::shared_ptr<FT_LibraryRec_>;
[[nodiscard]] Result<FreeType> start_freetype();

/// A copy of an FT_Outline, in its font's units, with y upwards. A space has no points.
struct Outline {
    std::vector<FT_Vector> points;
    std::vector<std::remove_pointer_t<decltype(FT_Outline::tags)>> tags;
    std::vector<std::remove_pointer_t<decltype(FT_Outline::contours)>> contours;
    int flags = 0;
    double units_per_em = 1;
    /// In ems from the glyph's origin, with y downwards.
    Box ink;
};

/// Reads each glyph of one font once. It is for one thread, and the font must outlive it.
class OutlineReader {
public:
    [[nodiscard]] static Result<OutlineReader> open(const Font& font);

    /// Null if the glyph is damaged.
    [[nodiscard]] std::shared_ptr<const Outline> outline(std::uint32_t glyph);

private:
    FreeType library_;
    /// `library_` owns it.
    FT_Face face_ = nullptr;
    double units_per_em_ = 1;
    std::map<std::uint32_t, std::shared_ptr<const Outline>> outlines_;
};

}  // namespace limn::text
