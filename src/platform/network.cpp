#include "platform/network.hpp"

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace limn {

std::vector<Address> interface_addresses() {
    std::vector<Address> addresses;
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return addresses;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const int family = entry->ifa_addr != nullptr ? entry->ifa_addr->sa_family : AF_UNSPEC;
        if ((family == AF_INET || family == AF_INET6) && (entry->ifa_flags & IFF_UP) != 0)
            addresses.emplace_back(*entry->ifa_addr);
    }
    ::freeifaddrs(first);
    return addresses;
}

std::string host_name() {
    std::array<char, 256> buffer{};
    ::gethostname(buffer.data(), buffer.size() - 1);
    return buffer.data();
}

void close_on_exec(int socket) {
    ::fcntl(socket, F_SETFD, FD_CLOEXEC);
}

void stop_listening(int socket) {
    ::shutdown(socket, SHUT_RDWR);
}

UdpSender::UdpSender(const Address& to) : to_(to), socket_(::socket(to.raw()->sa_family, SOCK_DGRAM, 0)) {
    close_on_exec(socket_.get());
}

void UdpSender::send(std::string_view packet) const {
    ::sendto(socket_.get(), packet.data(), packet.size(), 0, to_.raw(), to_.raw_size());
}

Result<> check_udp_port(const Address& address) {
    const FileDescriptor socket(::socket(address.raw()->sa_family, SOCK_DGRAM, 0));
    if (socket && ::bind(socket.get(), address.raw(), address.raw_size()) == 0) return {};
    const std::string cause = std::generic_category().message(errno);
    return fail(Code::system, "cannot listen on {}: {}", address.text(), cause);
}

}  // namespace limn
