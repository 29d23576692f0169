#pragma once

#include "base/text.hpp"
#include "hosts/prep/pack_commands.hpp"
#include "prep/photo/rectify.hpp"
#include "prep/things/segmenter.hpp"

namespace limn::hosts {

enum class CutBy : std::uint8_t { things, colour };
inline constexpr Names<2> cut_by_names{"things", "colour"};

inline constexpr int usual_thing_count = 100;
inline constexpr int usual_colour_count = 40;

struct PhotoCutOptions {
    /// By default things, or colour with a warning if a model is missing.
    std::optional<CutBy> by;
    /// By default the usual count. With 0, the pack's regions stay.
    std::optional<int> max_regions;
};

/// Squares up the photos, and proposes regions for them.
[[nodiscard]] Result<Cut> cut_photo(const prep::PackFolder& folder, prep::PhotoSet photos,
                                    const PhotoCutOptions& options, prep::Segmenter& segmenter);

}  // namespace limn::hosts
