#pragma once

#include <vector>

#include "formats/image.hpp"

namespace limn::test {

/// The largest share of the pixels that flash more than three times in any one second of these frames. It follows
/// WCAG 2.3.1 on the projector's own bytes, pixel by pixel, and shares nothing with the flash limit.
[[nodiscard]] double share_over_three_flashes(const std::vector<Image>& frames, int fps);

/// The most flashes that one pixel makes in any one second. A flash is two transitions.
[[nodiscard]] double max_flashes_a_second(const std::vector<Image>& frames, int fps, int x, int y);

}  // namespace limn::test
