#include "hosts/window/display_claim.hpp"

#include <algorithm>

namespace limn::hosts {
namespace {

std::vector<Display> named(std::string_view name, std::span<const Display> displays) {
    std::vector<Display> found;
    std::ranges::copy_if(displays, std::back_inserter(found), [&](const Display& each) { return each.name == name; });
    return found;
}

}  // namespace

DisplayName DisplayClaim::name_of(const Display& display, std::span<const Display> displays) {
    const std::vector<Display> namesakes = named(display.name, displays);
    const auto rank = std::ranges::find(namesakes, display.id, &Display::id) - namesakes.begin();
    return {.name = display.name, .rank = static_cast<std::size_t>(rank), .namesakes = namesakes.size()};
}

std::optional<Display> DisplayClaim::find(std::span<const Display> displays) {
    const std::vector<Display> namesakes = named(name_.name, displays);
    auto ours = namesakes.end();
    if (others_) {
        ours = std::ranges::find_if(namesakes, [&](const Display& each) { return !others_->contains(each.id); });
    } else if (namesakes.size() >= name_.namesakes && name_.rank < namesakes.size()) {
        ours = namesakes.begin() + static_cast<std::ptrdiff_t>(name_.rank);
    }
    if (ours == namesakes.end()) return std::nullopt;
    others_.emplace();
    for (const Display& each : namesakes) {
        if (each.id != ours->id) others_->insert(each.id);
    }
    return *ours;
}

}  // namespace limn::hosts
