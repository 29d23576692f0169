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
    if (!name_.has_been_seen()) {
        const auto chosen = choose_display(displays, choice_);
        if (!chosen) return std::nullopt;
        name_ = name_of(*chosen, displays);
    }
    const std::vector<Display> namesakes = named(name_.name, displays);
    std::optional<Display> ours = find_among_namesakes(namesakes);
    // A spare keeps the show only until the display that was chosen is back, wherever that is plugged in.
    if (!ours) return on_connector(name_.connector, displays);

    if (namesakes.size() >= name_.namesakes) name_ = name_of(*ours, displays);
    name_.connector = ours->connector;
    if (!others_) others_.emplace();
    for (const Display& each : namesakes) {
        if (each.id != ours->id) others_->insert(place_of(each));
    }
    return ours;
}

std::optional<Display> DisplayClaim::find_among_namesakes(std::span<const Display> namesakes) const {
    if (auto found = on_connector(name_.connector, namesakes)) return found;
    if (!others_) {
        const bool are_all_there = namesakes.size() >= name_.namesakes && name_.rank < namesakes.size();
        return are_all_there ? std::optional(namesakes[name_.rank]) : std::nullopt;
    }
    for (const Display& each : namesakes) {
        if (!others_->contains(place_of(each))) return each;
    }
    return std::nullopt;
}

}  // namespace limn::hosts
