#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace limn::input {

struct OscMessage {
    /// Points into the packet.
    std::string_view address;
    /// Numbers of every type, as doubles. An argument that is no number keeps its place, empty.
    std::vector<std::optional<double>> arguments;
};

/// The messages of one UDP packet, in order, however its bundles nest. Time tags are ignored.
/// A packet with any fault gives none of them, and an error with the offset of the byte.
[[nodiscard]] Result<std::vector<OscMessage>> parse_osc(std::string_view packet);

}  // namespace limn::input
