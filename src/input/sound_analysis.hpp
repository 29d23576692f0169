#pragma once

#include "formats/sound_reader.hpp"
#include "scene/soundtrack.hpp"

namespace limn::input {

inline constexpr int max_sound_minutes = 60;

/// Runs an Analyser over a whole sound, which `sound` gives at Analyser::sample_rate. Since all of it is known, each
/// onset is at its attack, the levels do not lag, and the first seconds are heard as well as the rest.
/// It fails with Code::too_large, and no path, for a sound that is over the limit. Other errors are the reader's.
[[nodiscard]] Result<scene::Soundtrack> analyse_sound(SoundReader& sound);

}  // namespace limn::input
