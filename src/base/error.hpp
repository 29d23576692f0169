#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace limn {

enum class Code : std::uint8_t {
    not_found,
    invalid,    // The input breaks its format.
    too_large,  // The input is past one of base/limits.hpp.
    system,     // The operating system refused.
    gpu,
};

struct Error {
    Code code = Code::invalid;
    std::string message;

    /// The same error, led by the file or the step that it came from.
    [[nodiscard]] Error within(std::string_view context) const {
        return {.code = code, .message = fmt::format("{}: {}", context, message)};
    }
};

template <class T = void>
using Result = std::expected<T, Error>;

template <class... Args>
[[nodiscard]] std::unexpected<Error> fail(Code code, fmt::format_string<Args...> text, Args&&... args) {
    return std::unexpected(Error{.code = code, .message = fmt::format(text, std::forward<Args>(args)...)});
}

}  // namespace limn

/// The value of a Result, or an early return of its error. A statement expression: GCC and Clang have them.
#define LIMN_TRY(...)                                                \
    ({                                                               \
        auto limn_tried = (__VA_ARGS__);                             \
        if (!limn_tried) return std::unexpected(limn_tried.error()); \
        *std::move(limn_tried);                                      \
    })
