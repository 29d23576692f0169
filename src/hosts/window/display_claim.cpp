#include "hosts/window/display_claim.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace limn::hosts {
namespace {

/// Its name, without the connector that some compositors add to it.
std::string product_of(const Display& display) {
    return replaced(display.name, " (" + display.connector + ")", "");
}

/// Where there are no connectors, the id tells displays apart for as long as they stay plugged in.
std::string place_of(const Display& display) {
    return display.connector.empty() ? std::to_string(display.id) : display.connector;
}

std::vector<Display> named(std::string_view name, std::span<const Display> displays) {
    std::vector<Display> found;
    std::ranges::copy_if(displays, std::back_inserter(found),
                         [&](const Display& each) { return product_of(each) == name; });
    return found;
}

std::optional<Display> on_connector(const std::string& connector, std::span<const Display> displays) {
    const auto found = std::ranges::find(displays, connector, &Display::connector);
    return connector.empty() || found == displays.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

DisplayName DisplayClaim::name_of(const Display& display, std::span<const Display> displays) {
    const std::vector<Display> namesakes = named(product_of(display), displays);
    const auto rank = std::ranges::find(namesakes, display.id, &Display::id) - namesakes.begin();
    return {.name = product_of(display),
            .connector = display.connector,
            .rank = static_cast<std::size_t>(rank),
            .namesakes = namesakes.size()};
}

std::optional<Display> DisplayClaim::find(std::span<const Display> displays) {
    for (const Match match : {Match::same_connector, Match::moved, Match::choice, Match::spare}) {
        if (auto found = take(match, displays, [](const Display&) { return true; })) return found;
    }
    return std::nullopt;
}

std::optional<Display> DisplayClaim::take(Match match, std::span<const Display> displays, const IsFree& is_free) {
    std::optional<Display> found = candidate(match, displays, is_free);
    if (!found || !is_free(*found)) return std::nullopt;
    // A spare keeps the show only until the display that was chosen is back, wherever that is plugged in.
    if (match != Match::spare) settle_on(*found, displays);
    return found;
}

Result<Display> DisplayClaim::wanted(std::span<const Display> displays) const {
    if (!name_.has_been_seen()) return choose_display(displays, choice_);
    if (auto found = on_connector(name_.connector, named(name_.name, displays))) return *std::move(found);
    return fail(Code::not_found, "{} is off or unplugged",
                describe({.name = name_.name, .connector = name_.connector}));
}

bool DisplayClaim::awaits(const Display& display) const {
    return !name_.has_been_seen() && !choice_.empty() && in_lower_case(choice_) == in_lower_case(display.connector);
}

std::optional<Display> DisplayClaim::candidate(Match match, std::span<const Display> displays,
                                               const IsFree& is_free) const {
    if (name_.has_been_seen() == (match == Match::choice)) return std::nullopt;
    if (match == Match::spare) return on_connector(name_.connector, displays);
    if (match == Match::choice) {
        std::vector<Display> free;
        std::ranges::copy_if(displays, std::back_inserter(free), is_free);
        // A name that several displays have is clear enough if only one of those is free.
        const Result<Display> chosen =
            choose_display(displays, choice_).or_else([&](const Error&) { return choose_display(free, choice_); });
        return chosen ? std::optional(*chosen) : std::nullopt;
    }

    const std::vector<Display> namesakes = named(name_.name, displays);
    std::optional<Display> in_place = on_connector(name_.connector, namesakes);
    if (match == Match::same_connector || in_place) return in_place;
    if (!others_) {
        const bool are_all_there = namesakes.size() >= name_.namesakes && name_.rank < namesakes.size();
        return are_all_there ? std::optional(namesakes[name_.rank]) : std::nullopt;
    }
    for (const Display& each : namesakes) {
        if (!others_->contains(place_of(each)) && is_free(each)) return each;
    }
    return std::nullopt;
}

void DisplayClaim::settle_on(const Display& ours, std::span<const Display> displays) {
    const std::vector<Display> namesakes = named(product_of(ours), displays);
    if (namesakes.size() >= name_.namesakes) name_ = name_of(ours, displays);
    name_.connector = ours.connector;
    if (!others_) others_.emplace();
    for (const Display& each : namesakes) {
        if (each.id != ours.id) others_->insert(place_of(each));
    }
}

}  // namespace limn::hosts
