#include "platform/udp_socket.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/ranges.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "base/text.hpp"
#include "platform/network.hpp"

namespace limn {
namespace {

sockaddr_in socket_address_of(const Endpoint& endpoint) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(endpoint.port);
    address.sin_addr = std::bit_cast<in_addr>(endpoint.host);
    return address;
}

Endpoint endpoint_of(const sockaddr_in& address) {
    return {std::bit_cast<Endpoint::Host>(address.sin_addr), ntohs(address.sin_port)};
}

template <class Value>
bool set_option(const FileDescriptor& socket, int level, int name, const Value& value) {
    return ::setsockopt(socket.get(), level, name, &value, sizeof value) == 0;
}

bool bind_to(const FileDescriptor& socket, const Endpoint& local) {
    const sockaddr_in address = socket_address_of(local);
    return ::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

/// The error of the system call that has just failed.
std::unexpected<Error> socket_error(std::string_view step, const Endpoint& endpoint) {
    const std::string cause = std::generic_category().message(errno);
    return fail(Code::system, "cannot {} {}: {}", step, endpoint.text(), cause);
}

}  // namespace

Result<Endpoint::Host> Endpoint::parse_host(const std::string& text) {
    Host host{};
    if (::inet_pton(AF_INET, text.c_str(), host.data()) == 1) return host;
    return fail(Code::invalid, "expected an IPv4 address, such as 192.168.1.10, found {}", quote(text));
}

Result<Endpoint::Host> Endpoint::resolve(const std::string& name) {
    const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int error = ::getaddrinfo(name.c_str(), nullptr, &wanted, &found); error != 0)
        return fail(Code::not_found, "cannot find an IPv4 address for {}: {}", quote(name), ::gai_strerror(error));
    const Host host = endpoint_of(*reinterpret_cast<const sockaddr_in*>(found->ai_addr)).host;
    ::freeaddrinfo(found);
    return host;
}

std::string Endpoint::text() const {
    return port == 0 ? fmt::format("{}", fmt::join(host, ".")) : fmt::format("{}:{}", fmt::join(host, "."), port);
}

std::vector<NetworkInterface> NetworkInterface::all() {
    std::vector<NetworkInterface> interfaces;
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return interfaces;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const unsigned flags = entry->ifa_flags;
        if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET || (flags & IFF_UP) == 0) continue;
        interfaces.push_back({.index = ::if_nametoindex(entry->ifa_name),
                              .host = endpoint_of(*reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)).host,
                              .carries_multicast = (flags & IFF_MULTICAST) != 0 && (flags & IFF_LOOPBACK) == 0});
    }
    ::freeifaddrs(first);
    return interfaces;
}

UdpSocket::UdpSocket() : socket_(::socket(AF_INET, SOCK_DGRAM, 0)) {
    close_on_exec(socket_.get());
    ::fcntl(socket_.get(), F_SETFL, O_NONBLOCK);
    // Hundreds of packets may go or come in one burst.
    constexpr int buffer_bytes = 1 << 20;
    set_option(socket_, SOL_SOCKET, SO_SNDBUF, buffer_bytes);
    set_option(socket_, SOL_SOCKET, SO_RCVBUF, buffer_bytes);
}

Result<UdpSocket> UdpSocket::for_sending(Endpoint::Host from) {
    UdpSocket udp;
    const bool is_open = bind_to(udp.socket_, {from}) && set_option(udp.socket_, SOL_SOCKET, SO_BROADCAST, 1) &&
                         (from == Endpoint::Host{} ||
                          set_option(udp.socket_, IPPROTO_IP, IP_MULTICAST_IF, std::bit_cast<in_addr>(from)));
    if (!is_open) return socket_error("send from", {from});
    return udp;
}

Result<UdpSocket> UdpSocket::for_listening(const Endpoint& local) {
    UdpSocket udp;
    set_option(udp.socket_, SOL_SOCKET, SO_REUSEADDR, 1);
#ifdef __APPLE__
    set_option(udp.socket_, SOL_SOCKET, SO_REUSEPORT, 1);
#endif
    if (!set_option(udp.socket_, IPPROTO_IP, IP_PKTINFO, 1) || !bind_to(udp.socket_, local))
        return socket_error("listen on", local);
    return udp;
}

std::uint16_t UdpSocket::port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    ::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return endpoint_of(address).port;
}

Result<> UdpSocket::join(Endpoint::Host group, const NetworkInterface& interface) const {
    const ip_mreq request{std::bit_cast<in_addr>(group), std::bit_cast<in_addr>(interface.host)};
    if (set_option(socket_, IPPROTO_IP, IP_ADD_MEMBERSHIP, request) || errno == EADDRINUSE) return {};
    return socket_error("join a multicast group on", {interface.host});
}

Result<> UdpSocket::send(std::string_view bytes, const Endpoint& to) const {
    const sockaddr_in address = socket_address_of(to);
    const auto* raw = reinterpret_cast<const sockaddr*>(&address);
    if (::sendto(socket_.get(), bytes.data(), bytes.size(), 0, raw, sizeof address) >= 0) return {};
    // Packets pile up while the system waits for the host to answer ARP.
    if (errno == EAGAIN) return fail(Code::system, "cannot send to {}: it is off, or the network is full", to.text());
    return socket_error("send to", to);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive(std::chrono::milliseconds timeout) {
    pollfd readable{.fd = socket_.get(), .events = POLLIN};
    if (::poll(&readable, 1, static_cast<int>(timeout.count())) <= 0) return std::nullopt;

    sockaddr_in from{};
    iovec part{buffer_.data(), buffer_.size()};
    alignas(cmsghdr) std::array<char, 128> ancillary{};
    msghdr message{.msg_name = &from,
                   .msg_namelen = sizeof from,
                   .msg_iov = &part,
                   .msg_iovlen = 1,
                   .msg_control = ancillary.data(),
                   .msg_controllen = ancillary.size()};
    const ssize_t size = ::recvmsg(socket_.get(), &message, 0);
    if (size < 0) return std::nullopt;

    // IP_PKTINFO is the only ancillary data that was asked for.
    in_pktinfo arrival{};
    if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) std::memcpy(&arrival, CMSG_DATA(header), sizeof arrival);
    return Datagram{.bytes = {buffer_.data(), static_cast<std::size_t>(size)},
                    .from = endpoint_of(from),
                    .to = std::bit_cast<Endpoint::Host>(arrival.ipi_addr),
                    .interface = static_cast<unsigned>(arrival.ipi_ifindex)};
}

}  // namespace limn
