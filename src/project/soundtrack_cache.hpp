#pragma once

#include <cstdint>

#include "formats/sound_reader.hpp"
#include "scene/soundtrack.hpp"

namespace limn::project {

enum class CacheAccess : std::uint8_t { read_write, read_only };

/// Analyses each sound once. The result is shared by content id while any scene holds it, and is kept in the user's
/// cache folder, so that a restart does not wait for it. What it returns is for any thread, and is empty if
/// `open_sound` is.
[[nodiscard]] scene::LoadSound soundtrack_loader(OpenSound open_sound, CacheAccess access = CacheAccess::read_write);

}  // namespace limn::project
