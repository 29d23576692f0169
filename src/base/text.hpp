#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace limn {

/// These three point into `text`.
[[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

[[nodiscard]] std::string replaced(std::string_view text, std::string_view every, std::string_view with);

[[nodiscard]] std::string in_lower_case(std::string_view text);

/// A user's text made safe for a terminal: control characters become '?', and a long text is cut.
[[nodiscard]] std::string printable(std::string_view text, std::size_t max_bytes = 80);

/// The same, in double quotes.
[[nodiscard]] std::string quote(std::string_view text);

/// The candidate that `typed` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view typed,
                                                      std::span<const std::string_view> candidates);

/// What would have been valid: `did you mean "low"? Valid: low, mid, high`.
[[nodiscard]] std::string advice(std::string_view typed, std::span<const std::string_view> candidates);

/// The names of an enum's values, in their order.
template <std::size_t N>
using Names = std::array<std::string_view, N>;

[[nodiscard]] std::string base64(std::string_view bytes);
/// As far as it is valid.
[[nodiscard]] std::string from_base64(std::string_view text);

}  // namespace limn
