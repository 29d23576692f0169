#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace limn {

/// Why something failed. Clients get its name as `error.data.reason`, so a name never changes.
enum class Code : std::uint8_t {
    not_found,
    invalid,    // The input breaks its format.
    too_large,  // The input is past one of base/limits.hpp.
    system,     // The operating system refused.
    gpu,
    disconnected,  // A client has lost its engine. It is never sent.
    parse_error,
    unknown_method,
    invalid_params,
    stale_rev,
    overtaken,  // A later request came first.
    fade_in_progress,
    no_scene,
    no_playlist,
    probe_red,
    unaccepted_edit,  // The scene file holds an edit that saving would overwrite.
    wrong_offset,     // A part of an upload is out of order.
    would_break_design,
    no_lit_area,
    photos_differ,
    too_many_regions,
    needs_adoption,  // Saving would put an agent's edit into the scene file.
    broken_scene,    // Design holds a scene that does not load whole.
    name_taken,
    stale_pack,
    nothing_marked,
    misses_region,
    covers_region,
    not_labels,
    not_chosen,  // The start page was asked for a folder that the user did not choose.
    no_model,    // A learned model is needed, and is not installed.
    cancelled,
    poor_photo,  // A photo is too small, dark or blank to be cut.
    download_failed,
};

inline constexpr std::array<std::string_view, 34> code_names{
    "not_found",   "invalid",        "too_large",        "system",          "gpu",          "disconnected",
    "parse_error", "unknown_method", "invalid_params",   "stale_rev",       "overtaken",    "fade_in_progress",
    "no_scene",    "no_playlist",    "probe_red",        "unaccepted_edit", "wrong_offset", "would_break_design",
    "no_lit_area", "photos_differ",  "too_many_regions", "needs_adoption",  "broken_scene", "name_taken",
    "stale_pack",  "nothing_marked", "misses_region",    "covers_region",   "not_labels",   "not_chosen",
    "no_model",    "cancelled",      "poor_photo",       "download_failed"};

[[nodiscard]] constexpr std::string_view name_of(Code code) {
    return code_names[std::to_underlying(code)];
}

/// A name that this version does not know gives Code::invalid.
[[nodiscard]] constexpr Code code_named(std::string_view name) {
    for (std::size_t index = 0; index < code_names.size(); ++index) {
        if (code_names[index] == name) return static_cast<Code>(index);
    }
    return Code::invalid;
}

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
