#pragma once

#include <sys/socket.h>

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
    [[nodiscard]] std::string text() const;

private:
    sockaddr_storage storage_{};
};

}  // namespace limn
