#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "dmx/network.hpp"
#include "platform/udp_socket.hpp"

/// The bytes of sACN (ANSI E1.31-2018) and Art-Net 4.
namespace limn::dmx {

/// Who sends sACN.
struct SourceIdentity {
    /// The CID is a UUID that follows from `seed`.
    [[nodiscard]] static SourceIdentity from(std::string_view seed, std::string name);

    /// 16 bytes.
    std::string cid;
    std::string name;
};

/// An E1.31 data packet, or an ArtDmx.
struct LevelPacket {
    bool operator==(const LevelPacket&) const = default;

    int universe = 0;
    /// Those that a short packet lacks are 0.
    DmxLevels levels{};
    /// In Art-Net, 0 means that packets are not numbered.
    std::uint8_t sequence = 0;
    int priority = default_priority;
    /// sACN's Stream_Terminated. The levels of such a packet do not count.
    bool is_terminated = false;
    /// When read: sACN's CID, or the one byte of Art-Net's physical port.
    std::string source;
};

/// An ArtPoll, by which a desk finds what it can send to.
struct Poll {};
/// A good packet with nothing for a receiver of live levels: preview data, another start code, a sync, and so on.
struct OtherPacket {};
using Packet = std::variant<OtherPacket, LevelPacket, Poll>;

/// The error says how the packet is broken.
[[nodiscard]] Result<Packet> parse_packet(Protocol protocol, std::string_view bytes);

[[nodiscard]] std::string level_packet(Protocol protocol, const LevelPacket& packet, const SourceIdentity& source);
/// sACN's list of the universes that a source sends, which must be in order. It goes to `discovery_universe`.
[[nodiscard]] std::vector<std::string> discovery_packets(std::span<const int> universes, const SourceIdentity& source);
/// The ArtPollReply packets of a node at `host` that takes these universes.
[[nodiscard]] std::vector<std::string> poll_replies(std::span<const int> universes, Endpoint::Host host,
                                                    std::string_view name);

inline constexpr int discovery_universe = 64214;

[[nodiscard]] constexpr Endpoint::Host multicast_group(int universe) {
    return {239, 255, static_cast<std::uint8_t>(universe >> 8), static_cast<std::uint8_t>(universe)};
}

/// What this machine is called on desks and nodes.
[[nodiscard]] std::string name_on_network();

}  // namespace limn::dmx
