#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limn::json {

/// Where a value and all within it stand in a text, so that one can be replaced and the rest stay as it was typed.
struct Outline {
    /// The text must be one that Document::parse accepts.
    [[nodiscard]] static Outline of(std::string_view text);

    /// The member with this key, or null. Of two, it is the last, as when the text is parsed.
    [[nodiscard]] const Outline* find(std::string_view name) const;

    /// Offsets of its first byte, and of the one after its last.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The offset of the comma that follows it.
    std::optional<std::size_t> comma;
    /// Its key, if it is an object's member.
    std::string key;
    /// The offset of that key's quote, or else the same as `begin`.
    std::size_t key_begin = 0;
    /// An object's members or a list's items, in the order of the text.
    std::vector<Outline> children;
};

/// The comments in a piece of JSON that begins outside any string. They point into it.
[[nodiscard]] std::vector<std::string_view> comments_in(std::string_view text);

}  // namespace limn::json
