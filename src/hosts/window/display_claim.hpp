#pragma once

#include <optional>
#include <set>
#include <span>

#include "hosts/desktop/displays.hpp"
#include "hosts/supervisor/engine_args.hpp"

namespace limn::hosts {

/// Follows one display through being unplugged and plugged in again, and never takes another for it.
class DisplayClaim {
public:
    explicit DisplayClaim(DisplayName name) : name_(std::move(name)) {}

    [[nodiscard]] static DisplayName name_of(const Display& display, std::span<const Display> displays);

    /// Call it with the displays as they are now, at every change.
    [[nodiscard]] std::optional<Display> find(std::span<const Display> displays);

private:
    DisplayName name_;
    /// Those that were there beside it. A display gets a new id each time that it is plugged in.
    std::optional<std::set<std::uint32_t>> others_;
};

}  // namespace limn::hosts
