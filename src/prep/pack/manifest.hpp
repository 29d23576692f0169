#pragma once

#include "prep/pack/draft.hpp"

/// Between a draft and the text of its pack.json.
namespace limn::prep {

/// The manifest's keys that name a photo.
inline constexpr std::array<std::string_view, 2> photo_keys{"source_capture", "surface"};

/// Reads a pack's manifest and the identity.json in `folder`, but not its masks.
[[nodiscard]] Result<Draft> read_manifest(const std::string& manifest, const Path& folder);
[[nodiscard]] Result<Draft> read_manifest(const Path& folder);

[[nodiscard]] std::string manifest_of(const Draft& draft);

}  // namespace limn::prep
