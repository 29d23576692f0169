#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace limn {

/// An IP address and a port.
class Address {
public:
    /// "127.0.0.1:9000" or "[::1]:9000". Names are not looked up.
    [[nodiscard]] static Result<Address> parse(std::string_view text);

    explicit Address(const sockaddr& address);

    [[nodiscard]] const sockaddr* raw() const { return reinterpret_cast<const sockaddr*>(&storage_); }
    [[nodiscard]] socklen_t raw_size() const;
    [[nodiscard]] std::string host() const;
    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Address with_port(std::uint16_t port) const;
    /// Where to reach what listens here: loopback, in place of the address that stands for all.
    [[nodiscard]] Address on_this_machine() const;

private:
    sockaddr_storage storage_{};
};

}  // namespace limn
