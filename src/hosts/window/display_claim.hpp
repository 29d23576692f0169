#pragma once

#include <optional>
#include <set>
#include <span>

#include "hosts/desktop/displays.hpp"
#include "hosts/supervisor/engine_args.hpp"

namespace limn::hosts {

/// Follows one display while it is switched off and on, moved to another connector, or replaced by a spare on its own.
/// It takes no other display for it.
class DisplayClaim {
public:
    /// If `name` is of a display that has not been seen yet, the claim falls on the first that matches `choice`.
    explicit DisplayClaim(DisplayName name, std::string choice = {})
        : name_(std::move(name)), choice_(std::move(choice)) {}

    [[nodiscard]] static DisplayName name_of(const Display& display, std::span<const Display> displays);

    /// Call it with the displays as they are now, at every change.
    [[nodiscard]] std::optional<Display> find(std::span<const Display> displays);

    /// For another process to carry on from.
    [[nodiscard]] const DisplayName& name() const { return name_; }

private:
    [[nodiscard]] std::optional<Display> find_among_namesakes(std::span<const Display> namesakes) const;

    DisplayName name_;
    std::string choice_;
    /// Where displays of the same name have been seen beside it. Nothing until it has been found.
    std::optional<std::set<std::string>> others_;
};

}  // namespace limn::hosts
