#pragma once

#include <cstddef>
#include <string_view>

namespace limn {

/// The whole number in `length` bytes of a file, from `at` on. It is 0 if they go past the end.
[[nodiscard]] inline std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t length,
                                           bool is_big_endian = true) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < length && at + length <= bytes.size(); ++i)
        value = (value << 8) | static_cast<unsigned char>(bytes[at + (is_big_endian ? i : length - 1 - i)]);
    return value;
}

}  // namespace limn
