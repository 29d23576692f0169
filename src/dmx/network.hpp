#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/dmx_levels.hpp"
#include "base/text.hpp"

/// DMX over IPv4: sACN (ANSI E1.31) and Art-Net 4. Universes are numbered as on the wire.
namespace limn::dmx {

enum class Protocol : std::uint8_t { sacn, artnet };
/// Each protocol's name in files.
inline constexpr Names<2> protocol_names{"sacn", "artnet"};

/// Levels by universe.
using Universes = std::map<int, DmxLevels>;

inline constexpr int default_priority = 100;
inline constexpr int max_priority = 200;
/// Linux lets a socket join 20 multicast groups.
inline constexpr std::size_t max_received_universes = 16;

[[nodiscard]] constexpr int first_universe(Protocol protocol) {
    return protocol == Protocol::sacn ? 1 : 0;
}

[[nodiscard]] constexpr int last_universe(Protocol protocol) {
    return protocol == Protocol::sacn ? 63999 : 32767;
}

[[nodiscard]] constexpr bool has_universe(Protocol protocol, int universe) {
    return universe >= first_universe(protocol) && universe <= last_universe(protocol);
}

[[nodiscard]] constexpr std::uint16_t standard_port(Protocol protocol) {
    return protocol == Protocol::sacn ? 5568 : 6454;
}

/// For people: "sACN" or "Art-Net".
[[nodiscard]] constexpr std::string_view label_of(Protocol protocol) {
    return protocol == Protocol::sacn ? "sACN" : "Art-Net";
}

/// Where levels are sent.
struct Destination {
    bool operator==(const Destination&) const = default;

    [[nodiscard]] bool takes(int universe) const {
        return has_universe(protocol, universe) && (universes.empty() || std::ranges::contains(universes, universe));
    }

    /// Universes and priority do not count.
    [[nodiscard]] bool has_same_receiver(const Destination& other) const {
        const std::uint16_t standard = standard_port(protocol);
        return other.protocol == protocol && other.host == host && other.address == address &&
               other.port.value_or(standard) == port.value_or(standard);
    }

    Protocol protocol = Protocol::sacn;
    /// An IPv4 address, which may be a broadcast address, or a name. For sACN, empty means each universe's multicast
    /// group.
    std::string host;
    /// By default, the protocol's standard port.
    std::optional<std::uint16_t> port;
    /// Empty means every universe that has levels and that the protocol can number.
    std::vector<int> universes;
    /// Only sACN has one.
    int priority = default_priority;
    /// The IPv4 address of the network interface to send from. If it is empty, the system chooses.
    std::string address;
};

/// What is listened to.
struct Reception {
    bool operator==(const Reception&) const = default;

    Protocol protocol = Protocol::sacn;
    /// From 1 to `max_received_universes` of them.
    std::vector<int> universes;
    /// The IPv4 address of the network interface to listen on. Empty means all of them.
    std::string address;
    /// By default, the protocol's standard port.
    std::optional<std::uint16_t> port;
};

}  // namespace limn::dmx
