#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "formats/media_file.hpp"

struct hb_font_t;

namespace limn::text {

/// A TrueType or OpenType font in memory, or the first font of a collection. It never changes, so threads may share it.
class Font {
public:
    static constexpr std::size_t max_file_bytes = std::size_t{128} << 20;

    /// DejaVu Sans Condensed Bold, which is compiled in.
    [[nodiscard]] static const Font& bundled();
    /// Errors do not name the file.
    [[nodiscard]] static Result<Font> read(const MediaFile& file);

    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    /// It gives positions in the font's own units.
    [[nodiscard]] hb_font_t* shaper() const { return shaper_.get(); }
    [[nodiscard]] double units_per_em() const;
    /// From one baseline to the next, in ems.
    [[nodiscard]] double line_pitch() const;

private:
    /// `owner` keeps `bytes` alive, or is null if they are static.
    Font(std::string_view bytes, std::shared_ptr<const std::string> owner);

    std::shared_ptr<const std::string> owner_;
    std::string_view bytes_;
    std::shared_ptr<hb_font_t> shaper_;
};

}  // namespace limn::text
