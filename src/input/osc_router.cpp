#include "input/osc_router.hpp"

#include <algorithm>
#include <bitset>
#include <ranges>

#include "base/limits.hpp"

namespace limn::input {
namespace {

constexpr std::string_view wildcards = "?*[{";

/// The places in an address at which the pattern so far can end. Keeping them all saves going back to try another.
using Places = std::bitset<limits::knob_name_bytes + 1>;

/// `list` is what stands between square brackets.
bool is_in_list(char character, std::string_view list) {
    const bool is_negated = list.starts_with('!');
    if (is_negated) list.remove_prefix(1);
    while (!list.empty()) {
        const std::size_t length = list.size() >= 3 && list[1] == '-' ? 3 : 1;
        const auto [first, last] = std::minmax(list.front(), list[length - 1]);
        if (character >= first && character <= last) return !is_negated;
        list.remove_prefix(length);
    }
    return is_negated;
}

/// The pattern's first wildcard, or else its text up to one. Empty if a bracket is not closed.
std::string_view first_token(std::string_view pattern) {
    if (const std::size_t wildcard = pattern.find_first_of(wildcards); wildcard != 0)
        return pattern.substr(0, wildcard);
    if (pattern.starts_with('?') || pattern.starts_with('*')) return pattern.substr(0, 1);
    const std::size_t close = pattern.find(pattern.starts_with('[') ? ']' : '}');
    return close == std::string_view::npos ? std::string_view() : pattern.substr(0, close + 1);
}

/// No wildcard matches a slash, so a pattern has as many parts as the addresses that it matches.
Places advanced(const Places& before, std::string_view token, std::string_view address) {
    const std::string_view inside = token.substr(1, token.size() - 2);
    Places after;
    for (std::size_t at = 0; at <= address.size(); ++at) {
        if (token == "*") after[at] = before[at] || (at > 0 && after[at - 1] && address[at - 1] != '/');
        if (token == "*" || !before[at]) continue;
        const std::string_view rest = address.substr(at);
        if (token.starts_with('{')) {
            for (const auto part : std::views::split(inside, ',')) {
                const std::string_view choice(part.begin(), part.end());
                if (rest.starts_with(choice) && !choice.contains('/')) after.set(at + choice.size());
            }
        } else if (token == "?" || token.starts_with('[')) {
            if (!rest.empty() && rest.front() != '/' && (token == "?" || is_in_list(rest.front(), inside)))
                after.set(at + 1);
        } else if (rest.starts_with(token)) {
            after.set(at + token.size());
        }
    }
    return after;
}

}  // namespace

bool is_osc_pattern(std::string_view address) {
    return address.find_first_of(wildcards) != std::string_view::npos;
}

bool OscRouter::matches(std::string_view pattern, std::string_view address) {
    steps_ += pattern.size();
    if (std::max(pattern.size(), address.size()) > limits::knob_name_bytes || !is_osc_pattern(pattern)) return false;
    Places places(1);
    while (!pattern.empty() && places.any()) {
        const std::string_view token = first_token(pattern);
        if (token.empty()) return false;
        steps_ += address.size() + (places.count() * token.size());
        places = advanced(places, token, address);
        pattern.remove_prefix(token.size());
    }
    return places[address.size()];
}

Result<std::vector<std::string_view>> OscRouter::route(std::string_view address) {
    constexpr std::size_t max_steps = 4'000'000;
    // An analyser sends a hundred messages a second, which are not what a cue on "/*/*" is for.
    const bool is_audio = address.starts_with("/audio/");
    std::vector<std::string_view> reached;
    for (const std::string& listened : listened_) {
        if (steps_ > max_steps) return fail(Code::too_large, "its address patterns take too long to match; send fewer");
        if (listened == address || (is_audio && !listened.starts_with("/audio/"))) continue;
        if (!matches(address, listened) && !matches(listened, address)) continue;
        reached.emplace_back(listened);
        // Each message that comes of it is compared with every cue.
        steps_ += limits::cues;
    }
    return reached;
}

}  // namespace limn::input
