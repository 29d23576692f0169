#pragma once

#include <span>
#include <string_view>

namespace limn {

/// A text file compiled into the program by `limn_embed` in CMake.
struct EmbeddedFile {
    std::string_view path;
    std::string_view text;
};

[[nodiscard]] constexpr std::string_view text_of(std::span<const EmbeddedFile> files, std::string_view path) {
    for (const EmbeddedFile& file : files) {
        if (file.path == path) return file.text;
    }
    return {};
}

}  // namespace limn
