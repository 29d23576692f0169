#include "hosts/desktop/displays.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace limn::hosts {

Result<Display> choose_display(std::span<const Display> displays, std::string_view choice) {
    if (displays.empty()) return fail(Code::not_found, "there is no display");
    if (choice.empty()) return *std::ranges::max_element(displays, {}, &Display::is_primary);

    const std::string typed = in_lower_case(choice);
    const bool is_index = choice.find_first_not_of("0123456789") == std::string_view::npos;
    std::vector<Display> whole;
    std::vector<Display> partial;
    std::string listing;
    for (std::size_t index = 0; index < displays.size(); ++index) {
        const Display& display = displays[index];
        const std::string name = in_lower_case(display.name);
        if (is_index ? typed == std::to_string(index) : typed == name || typed == in_lower_case(display.connector))
            whole.push_back(display);
        if (!is_index && name.contains(typed)) partial.push_back(display);
        listing += fmt::format("{}{} {}", index == 0 ? "" : ", ", index, describe(display));
    }
    const std::vector<Display>& matches = whole.empty() ? partial : whole;
    if (matches.size() == 1) return matches.front();
    return fail(Code::not_found, "{} display matches {}; the displays are {}", matches.empty() ? "no" : "more than one",
                quote(choice), listing);
}

bool share_pixels(const Display& one, const Display& other) {
    return one.id == other.id || !one.bounds.clipped(other.bounds).empty();
}

bool is_whole_desktop(const Display& display, std::span<const Display> displays) {
    return std::ranges::all_of(displays, [&](const Display& each) { return share_pixels(each, display); });
}

std::string describe(const Display& display) {
    return quote(display.name) + (display.name.contains(display.connector) ? "" : " at " + display.connector);
}

}  // namespace limn::hosts
