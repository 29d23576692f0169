#include "platform/address.hpp"

#include <netdb.h>
#include <netinet/in.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "base/text.hpp"

namespace limn {

Result<Address> Address::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    std::string host(text.substr(0, colon));
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    const std::string port(colon == std::string_view::npos ? "" : text.substr(colon + 1));
    std::uint16_t number = 0;
    const bool port_fits = std::from_chars(port.data(), port.data() + port.size(), number).ec == std::errc();

    const addrinfo numeric{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV};
    addrinfo* found = nullptr;
    if (!port_fits || ::getaddrinfo(host.c_str(), port.c_str(), &numeric, &found) != 0) {
        return fail(Code::invalid, "expected a numeric IP:PORT, such as 127.0.0.1:9000, found {}", quote(text));
    }
    const Address address(*found->ai_addr);
    ::freeaddrinfo(found);
    return address;
}

Address::Address(const sockaddr& address) {
    storage_.ss_family = address.sa_family;
    std::memcpy(&storage_, &address, raw_size());
}

socklen_t Address::raw_size() const {
    return storage_.ss_family == AF_INET6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in);
}

std::string Address::host() const {
    std::array<char, NI_MAXHOST> host{};
    ::getnameinfo(raw(), raw_size(), host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
    return host.data();
}

std::uint16_t Address::port() const {
    // The port has the same offset in both address families.
    return ntohs(reinterpret_cast<const sockaddr_in*>(&storage_)->sin_port);
}

Address Address::on_this_machine() const {
    if (host() != "0.0.0.0" && host() != "::") return *this;
    return parse(fmt::format("{}:{}", host() == "::" ? "[::1]" : "127.0.0.1", port())).value_or(*this);
}

Address Address::with_port(std::uint16_t port) const {
    Address other = *this;
    reinterpret_cast<sockaddr_in*>(&other.storage_)->sin_port = htons(port);
    return other;
}

std::string Address::text() const {
    return storage_.ss_family == AF_INET6 ? fmt::format("[{}]:{}", host(), port())
                                          : fmt::format("{}:{}", host(), port());
}

}  // namespace limn
