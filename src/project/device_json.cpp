#include "project/device_json.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <ranges>

#include "base/text.hpp"
#include "platform/address.hpp"

namespace limn::project {
namespace {

/// Many devices' menus show 192.168.1.20 as 192.168.001.020, which the system would read as octal.
std::optional<std::string> plain_ipv4_address(std::string_view typed) {
    std::vector<unsigned> parts;
    for (const auto part : std::views::split(typed, '.')) {
        std::uint8_t number = 0;
        const char* end = part.data() + part.size();
        if (std::from_chars(part.data(), end, number) != std::from_chars_result{end, std::errc()}) return std::nullopt;
        parts.push_back(number);
    }
    return parts.size() == 4 ? std::optional(fmt::to_string(fmt::join(parts, "."))) : std::nullopt;
}

/// Nothing if it is neither an IP address nor a name.
std::optional<std::string> plain_host(std::string_view typed) {
    constexpr std::size_t max_bytes = 253;
    const std::string host = in_lower_case(trimmed(typed));
    const auto has_only = [&](std::string_view letters) {
        return host.find_first_not_of(letters) == std::string::npos;
    };
    if (has_only("0123456789.")) return plain_ipv4_address(host);
    const bool is_ipv6 = host.contains(':') && has_only("0123456789abcdef:.") && Address::parse('[' + host + "]:1");
    const bool is_name = host.size() <= max_bytes && has_only("abcdefghijklmnopqrstuvwxyz0123456789.-_");
    return is_ipv6 || is_name ? std::optional(host) : std::nullopt;
}

}  // namespace

std::string read_device_id(const json::Node& node) {
    constexpr std::size_t max_bytes = 64;
    std::string id(trimmed(node.string()));
    if (!id.empty() && printable(id, max_bytes) == id) return id;
    if (node.is_string()) node.error(fmt::format("expected a name of 1 to {} bytes, on one line", max_bytes));
    return "";
}

std::string read_host(const json::Node& node) {
    const auto host = plain_host(node.string());
    if (node.is_string() && !host)
        node.error("expected an IP address such as 192.168.1.20, or a host name, with no port and no http://");
    return host.value_or("");
}

std::string read_ipv4_address(const json::Node& node) {
    const auto address = plain_ipv4_address(trimmed(node.string()));
    if (node.is_string() && !address) node.expected("an IPv4 address such as 192.168.1.20, with no port");
    return address.value_or("");
}

}  // namespace limn::project
