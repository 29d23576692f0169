#pragma once

#include <cstddef>
#include <string>

namespace limn {

/// A display, as another process can find it again.
struct DisplayName {
    /// Empty while no display has been on since the start.
    std::string name;
    std::string connector;
    /// Its place among the displays of that name, and how many those are.
    std::size_t rank = 0;
    std::size_t namesakes = 1;

    [[nodiscard]] bool has_been_seen() const { return !name.empty(); }
    bool operator==(const DisplayName&) const = default;
};

}  // namespace limn
