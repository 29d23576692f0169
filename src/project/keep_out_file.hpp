#pragma once

#include <optional>
#include <set>
#include <string>

#include "formats/image.hpp"
#include "project/saved_file.hpp"

/// keep-out.png: the part of the canvas that is never lit.
namespace limn::project {

/// A picture as a grey mask. Where it is unclear what was meant, it keeps more light out: paint of any full colour
/// counts as white, and so does the 1 in a mask of 0 and 1.
[[nodiscard]] Image to_keep_out_mask(Image picture);

/// Files such as "keepout.png" or "Keep-Out.png.png", in a show with no keep-out. Whoever saved one believes that it is
/// in force.
[[nodiscard]] std::set<Path> misnamed_keep_outs(const ShowFolder& show);

/// Reads the file as a grey mask, or its good copy with a warning. Nothing if there is no such file. An error if it is
/// there and neither can be read: the outputs must then stay dark.
[[nodiscard]] Result<std::optional<Image>> read_keep_out(const ShowFolder& show, RepairPolicy repair_policy,
                                                         Report& report);

/// Writes the file and its good copy or, with no mask, removes them. What the file held goes to the history.
[[nodiscard]] Result<> save_keep_out(const ShowFolder& show, const std::optional<Image>& grey);

}  // namespace limn::project
