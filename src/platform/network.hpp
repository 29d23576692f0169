#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/address.hpp"
#include "platform/files.hpp"

namespace limn {

/// The IPv4 and IPv6 addresses of the network interfaces that are up. Their ports are 0.
[[nodiscard]] std::vector<Address> interface_addresses();
[[nodiscard]] std::string host_name();

/// Keeps a socket out of the programs that this one starts, which could otherwise hold its port after a crash.
void close_on_exec(int socket);

/// Frees a listening socket's port at once. Closing it is not enough: a child that another thread is starting shares
/// the socket for a moment.
void stop_listening(int socket);

/// Sends UDP packets to one address.
class UdpSender {
public:
    explicit UdpSender(const Address& to);

    /// Failures are ignored, since nothing need be listening.
    void send(std::string_view packet) const;

private:
    Address to_;
    FileDescriptor socket_;
};

/// Binds a UDP socket to `address` and closes it again. The error says why the port cannot be used.
[[nodiscard]] Result<> check_udp_port(const Address& address);

}  // namespace limn
