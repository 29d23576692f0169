#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Edits of the text of a well-formed scene. All else stays as it was typed, comments too.
namespace limn::control::mcp {

/// An index past the last binding appends.
[[nodiscard]] std::string with_binding(std::string scene, std::size_t index, std::string_view binding);
[[nodiscard]] std::string without_binding(std::string scene, std::size_t index);
/// The scene `given`, among the comments of `scene`. One that is not strict JSON is given as it is.
[[nodiscard]] std::string with_comments_of(const std::string& scene, const std::string& given);

}  // namespace limn::control::mcp
