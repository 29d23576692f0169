#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "surface/mask.hpp"

namespace limn::surface {

/// A layer's position in its pack.
using Slice = std::uint32_t;

/// One named region of the surface.
struct Layer {
    std::string id;
    std::string label;
    std::vector<std::string> tags;
    std::int64_t z = 0;
    Placement placement;
    Mask mask;

    /// In [0, 1), from the id alone, so that it survives cutting the surface again.
    [[nodiscard]] float seed() const;

    bool operator==(const Layer&) const = default;
};

struct Group {
    std::string id;
    std::vector<Slice> members;

    bool operator==(const Group&) const = default;
};

/// A surface cut into regions, with its identity sidecar merged in. Shared, and never changed, once it is loaded.
struct Pack {
    Size size;
    std::vector<Layer> layers;
    std::vector<Group> groups;

    [[nodiscard]] std::optional<Slice> find_layer(std::string_view id) const;
    [[nodiscard]] std::vector<std::string_view> layer_ids() const;

    bool operator==(const Pack&) const = default;
};

}  // namespace limn::surface
