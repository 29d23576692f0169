#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>

#include "base/display_name.hpp"
#include "hosts/desktop/displays.hpp"

namespace limn::hosts {

/// Follows one display while it is switched off and on, moved to another connector, or replaced by a spare on its own.
/// It takes no other display for it.
class DisplayClaim {
public:
    /// The ways in which a display can be its own, from the surest down.
    enum class Match : std::uint8_t {
        same_connector,  // It has the name and the connector that it had.
        moved,           // It has the name.
        choice,          // None has been seen yet, and it matches the choice.
        spare,           // It has the connector.
    };
    using IsFree = std::function<bool(const Display&)>;

    /// If `name` is of a display that has not been seen yet, the claim falls on the first that matches `choice`.
    explicit DisplayClaim(DisplayName name, std::string choice = {})
        : name_(std::move(name)), choice_(std::move(choice)) {}

    [[nodiscard]] static DisplayName name_of(const Display& display, std::span<const Display> displays);

    /// Call it with the displays as they are now, at every change.
    [[nodiscard]] std::optional<Display> find(std::span<const Display> displays);
    /// One step of find(), for a claim that shares the displays with others.
    [[nodiscard]] std::optional<Display> take(Match match, std::span<const Display> displays, const IsFree& is_free);

    /// The display that it would take if no other claim had that, or why there is none.
    [[nodiscard]] Result<Display> wanted(std::span<const Display> displays) const;
    /// Whether it has yet to see its display, and its choice is this one's connector.
    [[nodiscard]] bool awaits(const Display& display) const;

    /// For another process to carry on from.
    [[nodiscard]] const DisplayName& name() const { return name_; }

private:
    [[nodiscard]] std::optional<Display> candidate(Match match, std::span<const Display> displays,
                                                   const IsFree& is_free) const;
    void settle_on(const Display& ours, std::span<const Display> displays);

    DisplayName name_;
    std::string choice_;
    /// Where displays of the same name have been seen beside it. Nothing until it has been found.
    std::optional<std::set<std::string>> others_;
};

}  // namespace limn::hosts
