#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Edits of one binding in the text of a well-formed scene. All else stays as it was typed, comments too.
namespace limn::control::mcp {

/// An index past the last binding appends.
[[nodiscard]] std::string with_binding(std::string scene, std::size_t index, std::string_view binding);
[[nodiscard]] std::string without_binding(std::string scene, std::size_t index);

}  // namespace limn::control::mcp
