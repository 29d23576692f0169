#pragma once

#include <compare>
#include <cstdint>

namespace limn::surface {

/// Where the paths through a region begin: at its pixel that is nearest to this.
struct Origin {
    enum class Kind : std::uint8_t { centroid, base, point };

    auto operator<=>(const Origin&) const = default;

    Kind kind = Kind::centroid;
    double u = 0;
    double v = 0;
};

}  // namespace limn::surface
