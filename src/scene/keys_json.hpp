#pragma once

#include <memory>
#include <optional>

#include "formats/json.hpp"
#include "scene/color_rules.hpp"
#include "scene/keys.hpp"

namespace limn::scene {

inline constexpr std::size_t max_keys = 100'000;

/// A driver's `keys` or `curve`. Its values are colours of that version or, with none, numbers. It is never null.
[[nodiscard]] std::shared_ptr<const Keys> read_keys(const json::Node& list, std::optional<Version> colors);

/// A time as a number. For one that is typed as "1:30", the error gives the number to write.
[[nodiscard]] double read_time(const json::Node& node);
/// The `at` of a key or a marker.
[[nodiscard]] double read_at(const json::Node& entry);

}  // namespace limn::scene
