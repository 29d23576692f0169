#include "warp/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"

namespace limn::warp {

Field::Field(Size grid, std::vector<float> offsets)
    : grid_(grid),
      offsets_(std::make_shared<std::vector<float>>(std::move(offsets))),
      hash_(fnv1a64({reinterpret_cast<const char*>(offsets_->data()), offsets_->size() * sizeof(float)},
                    splitmix64(grid.width))) {}

std::string Field::id() const {
    return fmt::format("{:016x}", hash_);
}

Uv Field::at(Uv output) const {
    const double x = std::fmin(std::fmax(output.u, 0), 1) * (grid_.width - 1);
    const double y = std::fmin(std::fmax(output.v, 0), 1) * (grid_.height - 1);
    const int left = std::min(static_cast<int>(x), grid_.width - 2);
    const int top = std::min(static_cast<int>(y), grid_.height - 2);
    const auto along = [&](int row, int axis) {
        const int first = (2 * ((row * grid_.width) + left)) + axis;
        return std::lerp(offsets()[first], offsets()[first + 2], x - left);
    };
    return {std::lerp(along(top, 0), along(top + 1, 0), y - top), std::lerp(along(top, 1), along(top + 1, 1), y - top)};
}

}  // namespace limn::warp
