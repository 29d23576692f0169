#pragma once

#include <vector>

#include "hosts/supervisor/engine_args.hpp"
#include "hosts/window/display_claim.hpp"

namespace limn::hosts {

/// The claims of all of a show's outputs, of which no two ever get one display, or displays that mirror each other.
/// A claim is known by its choice, so it lasts while outputs are added, renamed or put in another order.
class DisplayClaims {
public:
    struct Rules {
        /// What the empty choice stands for, until its display has been seen.
        std::string default_choice;
        /// No claim begins on a display that is the whole desktop, where the operator's browser must be.
        bool spares_desktop = false;
    };

    struct Request {
        /// The output's id, for messages.
        std::string output;
        /// If the claim is new, it starts from this name.
        ClaimedDisplay display;
    };

    struct Placement {
        std::optional<Display> display;
        /// Why there is no display.
        std::string problem;
        /// The index of the claim that has the display, if that is why.
        std::optional<std::size_t> rival;
    };

    explicit DisplayClaims(Rules rules) : rules_(std::move(rules)) {}

    /// Claims whose choices are among these go on as they are.
    void set(std::span<const Request> requests);
    /// Carries on from what another process has saved.
    void restore(std::span<const ClaimedDisplay> saved);
    [[nodiscard]] std::vector<ClaimedDisplay> saved() const;

    /// One for each claim, in order. Call it with the displays as they are now, at every change.
    [[nodiscard]] std::vector<Placement> place(std::span<const Display> displays);
    /// Fails if these requests would put two outputs on one display, unless both of their choices are in force already.
    [[nodiscard]] Result<> check(std::span<const Request> requests, std::span<const Display> displays) const;

private:
    struct Entry {
        std::string output;
        std::string choice;
        DisplayClaim claim;
        /// Where it was last placed.
        std::optional<Display> held;
    };

    [[nodiscard]] Entry new_entry(const Request& request) const;
    [[nodiscard]] std::vector<Placement> match_all(std::span<const Display> displays);
    [[nodiscard]] bool is_reserved(const Display& display, DisplayClaim::Match match, const Entry& against) const;
    void explain(std::size_t index, std::span<Placement> placements, std::span<const Display> displays) const;

    Rules rules_;
    std::vector<Entry> entries_;
};

}  // namespace limn::hosts
