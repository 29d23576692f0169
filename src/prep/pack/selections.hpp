#pragma once

#include "formats/json.hpp"
#include "prep/pack/draft.hpp"

namespace limn::prep {

/// A line for each binding or post stage of a scene that selects what `before` has and `after` has not.
[[nodiscard]] std::vector<std::string> breaks_in_scene(const json::Node& scene, const Draft& before,
                                                       const Draft& after);
/// The same for each scene and look of the show in `show` that uses the pack in `pack`, led by its file.
[[nodiscard]] std::vector<std::string> breaks_in_show(const Path& show, const Path& pack, const Draft& before,
                                                      const Draft& after);

}  // namespace limn::prep
