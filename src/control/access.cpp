#include "control/access.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "platform/network.hpp"

namespace limn::control {
namespace {

std::string_view without_port(std::string_view host) {
    return host.ends_with(']') ? host : host.substr(0, host.rfind(':'));
}

std::string_view token_of(const RequestInfo& request) {
    constexpr std::string_view scheme = "bearer ";
    if (in_lower_case(request.authorization).starts_with(scheme))
        return trimmed(request.authorization.substr(scheme.size()));
    constexpr std::string_view key = "token=";
    const std::string_view query = request.target.substr(request.target.find('?') + 1);
    for (const auto part : std::views::split(query, '&')) {
        if (std::string_view(part).starts_with(key)) return std::string_view(part).substr(key.size());
    }
    return {};
}

/// It takes as long wherever they differ, so that timing tells nothing of the token.
bool are_same_secret(std::string_view given, std::string_view token) {
    if (token.empty() || given.size() != token.size()) return false;
    int difference = 0;
    for (std::size_t i = 0; i < token.size(); ++i) difference |= given[i] ^ token[i];
    return difference == 0;
}

}  // namespace

Result<> allow_request(const RequestInfo& request, const std::vector<std::string>& own_names, std::string_view token) {
    // Another site's name can be made to point at this machine, and its pages would then pass as our own.
    const std::string host = in_lower_case(request.host);
    if (!std::ranges::contains(own_names, without_port(host))) {
        return fail(Code::invalid, "the Host {} is no name or address of this machine; limn url prints those",
                    quote(request.host));
    }
    if (request.origin && in_lower_case(*request.origin) != "http://" + host) {
        return fail(Code::invalid, "a page from {} may not control the show; only the engine's own page may",
                    quote(*request.origin));
    }
    if (!request.is_loopback && !request.needs_no_token && !are_same_secret(token_of(request), token)) {
        return fail(Code::invalid, "from another machine, send the show's token as ?token=TOKEN; limn url prints it");
    }
    return {};
}

std::vector<std::string> own_addresses() {
    std::vector<std::string> addresses;
    for (const Address& address : interface_addresses()) {
        const std::string text = address.text();
        // Browsers take no address with a zone.
        if (!text.contains('%')) addresses.emplace_back(without_port(text));
    }
    return addresses;
}

std::vector<std::string> own_names() {
    const std::string name = in_lower_case(host_name());
    const std::string short_name = name.substr(0, name.find('.'));
    std::vector<std::string> names = own_addresses();
    names.insert(names.end(), {"localhost", "127.0.0.1", "[::1]", name, short_name, short_name + ".local"});
    return names;
}

}  // namespace limn::control
