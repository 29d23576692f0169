#include "surface/trim.hpp"

#include <algorithm>

namespace limn::surface {

std::array<int, 4> corner_insets(const Mask& mask, const Rect& rect) {
    // Under a half, to leave room for a rasteriser's rounding.
    constexpr double to_centre = 0.4;
    const auto [width, height] = rect.size();
    std::array<int, 4> insets{};
    for (const int side : {0, 1}) {
        double top = width;
        double bottom = width;
        for (int row = 0; row < height; ++row) {
            const double down = (row + 0.5) / height;
            const int far_enough = std::min(static_cast<int>(std::max(top * (1 - down), bottom * down)) + 1, width);
            int dark = 0;
            while (dark < far_enough && mask.at(side == 0 ? rect.x0 + dark : rect.x1 - 1 - dark, rect.y0 + row) == 0)
                ++dark;
            top = std::min(top, (dark + to_centre) / (1 - down));
            bottom = std::min(bottom, (dark + to_centre) / down);
        }
        // The two sides must not cross.
        const int corner = side + (top >= bottom ? 0 : 2);
        insets[corner] = std::min(static_cast<int>(std::max(top, bottom)), width - insets[corner ^ 1]);
    }
    return insets;
}

}  // namespace limn::surface
