#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/address.hpp"
#include "platform/files.hpp"

namespace limn {

/// An IPv4 address with a port. Unlike an Address, it is cheap to compare and has its bytes at hand.
struct Endpoint {
    using Host = std::array<std::uint8_t, 4>;

    /// Takes only an address such as "192.168.1.50".
    [[nodiscard]] static Result<Host> parse_host(const std::string& text);
    /// Also takes a name, so it may block for many seconds.
    [[nodiscard]] static Result<Host> resolve(const std::string& name);
    [[nodiscard]] bool is_loopback() const { return host[0] == 127; }
    [[nodiscard]] std::string text() const;

    /// All zeros stands for every interface.
    Host host{};
    std::uint16_t port = 0;
};

/// One IPv4 address of a network interface that is up.
struct NetworkInterface {
    [[nodiscard]] static std::vector<NetworkInterface> all();

    unsigned index = 0;
    Endpoint::Host host{};
    /// False for loopback.
    bool carries_multicast = false;
};

/// An IPv4 UDP socket that may broadcast and multicast. Sending never blocks.
class UdpSocket {
public:
    struct Datagram {
        /// Valid until the next receive().
        std::string_view bytes;
        Endpoint from;
        Endpoint::Host to{};
        /// The index of the interface by which it came.
        unsigned interface = 0;
    };

    /// A socket that sends from a port of the system's choosing, by the interface that has the address `from`.
    [[nodiscard]] static Result<UdpSocket> for_sending(Endpoint::Host from);
    /// A socket that shares its port with other programs that allow it, as lighting software does.
    [[nodiscard]] static Result<UdpSocket> for_listening(const Endpoint& local);

    [[nodiscard]] std::uint16_t port() const;
    /// Joining a group again does nothing.
    [[nodiscard]] Result<> join(Endpoint::Host group, const NetworkInterface& interface) const;
    [[nodiscard]] Result<> send(std::string_view bytes, const Endpoint& to) const;
    /// Nothing if none came in time. A datagram that is longer than an Ethernet frame is cut short.
    [[nodiscard]] std::optional<Datagram> receive(std::chrono::milliseconds timeout);

private:
    UdpSocket();

    FileDescriptor socket_;
    std::array<char, 1500> buffer_{};
};

}  // namespace limn
