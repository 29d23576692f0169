#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace limn::json {

/// Indented as people type it: a list of plain values, and an object that holds no more than such lists, take one line.
[[nodiscard]] std::string printed(const nlohmann::ordered_json& value);
/// Changes `text` so that it parses as `wanted`. Every comment stays, and so does the layout of what is not changed.
/// The text must be one that Document::parse accepts.
[[nodiscard]] std::string rewritten(std::string_view text, const nlohmann::ordered_json& wanted);
/// Gives `fresh` among the comments of `old`. It is given as it is if it has comments of its own, if `old` has none, or
/// if either is not JSON.
[[nodiscard]] std::string with_comments_of(std::string_view old, std::string fresh);

}  // namespace limn::json
