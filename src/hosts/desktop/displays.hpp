#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/geometry.hpp"

namespace limn::hosts {

struct Display {
    std::uint32_t id = 0;  // SDL's.
    std::string name;
    Size pixels;
    double refresh_hz = 0;
    bool is_primary = false;
};

/// The connection to the window system. Main thread only.
class Desktop {
public:
    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// None if there is no window system.
    [[nodiscard]] std::vector<Display> displays() const;

    /// In the user's browser, if there is a window system. A failure is only logged.
    void open_page(const std::string& url) const;

private:
    bool is_open_;
};

/// By its index, its name, or a part of its name that only one has, in any case. With no choice, the primary.
[[nodiscard]] Result<Display> choose_display(std::span<const Display> displays, std::string_view choice);

}  // namespace limn::hosts
