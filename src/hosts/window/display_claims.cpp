#include "hosts/window/display_claims.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"

namespace limn::hosts {
namespace {

using Match = DisplayClaim::Match;
using Placement = DisplayClaims::Placement;

/// The placement whose window would be seen on this display.
std::optional<std::size_t> holder_of(const Display& display, std::span<const Placement> placements) {
    const auto found = std::ranges::find_if(
        placements, [&](const Placement& each) { return each.display && share_pixels(*each.display, display); });
    return found != placements.end() ? std::optional<std::size_t>(found - placements.begin()) : std::nullopt;
}

/// Whether every claim that had a display still has one, and another has one too.
bool is_improvement(std::span<const Placement> before, std::span<const Placement> after) {
    bool has_gained = false;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (before[index].display && !after[index].display) return false;
        has_gained |= !before[index].display && after[index].display;
    }
    return has_gained;
}

}  // namespace

DisplayClaims::Entry DisplayClaims::new_entry(const Request& request) const {
    const auto& [choice, name] = request.display;
    return {request.output, choice, DisplayClaim(name, choice.empty() ? rules_.default_choice : choice)};
}

void DisplayClaims::set(std::span<const Request> requests) {
    std::vector<Entry> entries;
    for (const Request& request : requests) {
        const auto known = std::ranges::find(entries_, request.display.choice, &Entry::choice);
        entries.emplace_back(known != entries_.end() ? *known : new_entry(request)).output = request.output;
    }
    entries_ = std::move(entries);
}

void DisplayClaims::restore(std::span<const ClaimedDisplay> saved) {
    std::erase_if(entries_, [&](const Entry& each) {
        return !std::ranges::contains(saved, ClaimedDisplay{each.choice, each.claim.name()});
    });
    std::vector<Request> requests;
    for (const ClaimedDisplay& each : saved) requests.push_back({.display = each});
    set(requests);
}

std::vector<ClaimedDisplay> DisplayClaims::saved() const {
    std::vector<ClaimedDisplay> claims;
    claims.reserve(entries_.size());
    for (const Entry& entry : entries_) claims.push_back({entry.choice, entry.claim.name()});
    return claims;
}

std::vector<Placement> DisplayClaims::place(std::span<const Display> displays) {
    std::vector<Placement> placements = match_all(displays);
    if (std::ranges::none_of(placements, [](const Placement& each) { return each.rival.has_value(); }))
        return placements;
    // While a display was off, an index or a name may have fallen on its neighbour. If the choices now give more
    // outputs a display, they are read again.
    DisplayClaims afresh = *this;
    for (Entry& entry : afresh.entries_) {
        if (!entry.choice.empty()) entry = new_entry({entry.output, {entry.choice}});
    }
    std::vector<Placement> others = afresh.match_all(displays);
    if (!is_improvement(placements, others)) return placements;
    *this = std::move(afresh);
    return others;
}

Result<> DisplayClaims::check(std::span<const Request> requests, std::span<const Display> displays) const {
    const auto is_in_force = [&](std::size_t index) {
        return std::ranges::contains(entries_, requests[index].display.choice, &Entry::choice);
    };
    DisplayClaims trial = *this;
    trial.set(requests);
    const std::vector<Placement> placements = trial.place(displays);
    for (std::size_t index = 0; index < placements.size(); ++index) {
        const auto& [display, problem, rival] = placements[index];
        if (rival && !(is_in_force(index) && is_in_force(*rival)))
            return fail(Code::invalid, "output {} needs a display of its own: {}", quote(requests[index].output),
                        problem);
    }
    return {};
}

std::vector<Placement> DisplayClaims::match_all(std::span<const Display> displays) {
    // An output that is showing keeps its display against one that is not. Otherwise the earlier one wins.
    std::vector<std::size_t> order(entries_.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_partition(order, [&](std::size_t index) { return entries_[index].held.has_value(); });

    std::vector<Placement> placements(entries_.size());
    // Choices are tried twice, since a name that two displays have is clear once a later output has one of them.
    for (const Match match : {Match::same_connector, Match::moved, Match::choice, Match::choice, Match::spare}) {
        for (const std::size_t index : order) {
            Entry& entry = entries_[index];
            if (placements[index].display) continue;
            placements[index].display = entry.claim.take(match, displays, [&](const Display& display) {
                const bool hides_browser = match == Match::choice && rules_.spares_desktop && !entry.choice.empty() &&
                                           is_whole_desktop(display, displays);
                return !hides_browser && !holder_of(display, placements) && !is_reserved(display, match, entry);
            });
        }
    }
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        entries_[index].held = placements[index].display;
        if (!placements[index].display) explain(index, placements, displays);
    }
    return placements;
}

bool DisplayClaims::is_reserved(const Display& display, Match match, const Entry& against) const {
    return std::ranges::any_of(entries_, [&](const Entry& other) {
        if (&other == &against) return false;
        if (match == Match::choice) return other.held && other.held->id == display.id;
        // A projector of the same model that comes on at another output's connector is that output's.
        return match == Match::moved && other.claim.awaits(display);
    });
}

void DisplayClaims::explain(std::size_t index, std::span<Placement> placements,
                            std::span<const Display> displays) const {
    Placement& placement = placements[index];
    const Result<Display> wanted = entries_[index].claim.wanted(displays);
    if (!wanted) {
        placement.problem = wanted.error().message;
        return;
    }
    placement.rival = holder_of(*wanted, placements);
    if (!placement.rival) {
        placement.problem = describe(*wanted) + " is the only display, and the show would hide this app";
        return;
    }
    const std::string rival = quote(entries_[*placement.rival].output);
    const Display taken = placements[*placement.rival].display.value_or(*wanted);
    placement.problem = taken.id == wanted->id
                            ? fmt::format("{} is already on {}", rival, describe(taken))
                            : fmt::format("{} mirrors {}, which {} is on", describe(*wanted), describe(taken), rival);
}

}  // namespace limn::hosts
