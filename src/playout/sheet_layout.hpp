#pragma once

#include <span>
#include <string>

#include "formats/image.hpp"

namespace limn::playout {

/// The columns of a contact sheet with this many frames.
[[nodiscard]] int sheet_columns(std::size_t frame_count);

/// One RGB page of frames of one size, in rows, each over its caption. The title may be empty.
[[nodiscard]] Image lay_out_sheet(std::span<const Image> frames, std::span<const std::string> captions,
                                  std::string_view title);

}  // namespace limn::playout
