#include "dmx/packets.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "base/hash.hpp"
#include "platform/network.hpp"

namespace limn::dmx {
namespace {

using namespace std::string_view_literals;

/// Offsets and values of E1.31's tables 4-1 and 4-3.
namespace sacn {
constexpr auto preamble =
    "\x00\x10\x00\x00"
    "ASC-E1.17\0\0\0"sv;
/// Each layer begins with its flags and length, and then its vector.
constexpr std::size_t root_layer = 16;
constexpr std::size_t framing_layer = 38;
constexpr std::size_t dmp_layer = 115;
constexpr std::size_t discovery_layer = 112;
constexpr std::size_t layer_flags = 0x7000;

constexpr std::size_t cid = 22;
constexpr std::size_t name = 44;
constexpr std::size_t priority = 108;
constexpr std::size_t sequence = 111;
constexpr std::size_t options = 112;
constexpr std::size_t universe = 113;
constexpr std::size_t addressing = 118;
constexpr std::size_t count = 123;
constexpr std::size_t start_code = 125;
constexpr std::size_t levels = 126;
constexpr std::size_t page = 118;
constexpr std::size_t universe_list = 120;

constexpr std::size_t cid_bytes = 16;
constexpr std::size_t name_bytes = 64;
constexpr std::size_t root_data = 4;
constexpr std::size_t root_extended = 8;
constexpr std::size_t framing_data = 2;
constexpr std::size_t framing_discovery = 2;
constexpr std::size_t dmp_set_property = 2;
constexpr std::size_t discovery_list = 1;
/// The type of address, the first address, and the step between addresses.
constexpr auto one_byte_each = "\xA1\x00\x00\x00\x01"sv;
constexpr std::size_t preview_bit = 0x80;
constexpr std::size_t terminated_bit = 0x40;
}  // namespace sacn

namespace artnet {
constexpr auto id = "Art-Net\0"sv;
constexpr std::size_t opcode = 8;
constexpr std::size_t version = 10;
constexpr std::size_t sequence = 12;
constexpr std::size_t physical = 13;
constexpr std::size_t universe = 14;
constexpr std::size_t count = 16;
constexpr std::size_t levels = 18;

constexpr std::size_t op_poll = 0x2000;
constexpr std::size_t op_poll_reply = 0x2100;
constexpr std::size_t op_dmx = 0x5000;
constexpr std::size_t this_version = 14;
constexpr std::size_t poll_bytes = 14;
constexpr std::size_t poll_reply_bytes = 239;
}  // namespace artnet

/// A packet of a fixed size that starts as zeros.
struct PacketWriter {
    PacketWriter(std::string_view start, std::size_t size) : bytes(start) { bytes.resize(size); }

    void number(std::size_t at, std::size_t length, std::size_t value, bool is_big_endian = true) {
        for (std::size_t i = 0; i < length; ++i)
            bytes[at + (is_big_endian ? length - 1 - i : i)] = static_cast<char>(value >> (8 * i));
    }

    void copy(std::size_t at, const auto& range) { std::ranges::copy(range, &bytes[at]); }

    /// Leaves room for the closing zero, and splits no UTF-8 character.
    void text(std::size_t at, std::size_t length, std::string_view value) {
        std::size_t kept = std::min(value.size(), length - 1);
        while (kept > 0 && kept < value.size() && (value[kept] & 0xC0) == 0x80) --kept;
        copy(at, value.substr(0, kept));
    }

    void sacn_layer(std::size_t at, std::size_t vector_bytes, std::size_t vector) {
        number(at, 2, sacn::layer_flags | (bytes.size() - at));
        number(at + 2, vector_bytes, vector);
    }

    std::string bytes;
};

PacketWriter sacn_packet(std::size_t size, std::size_t root_vector, std::size_t framing_vector,
                         const SourceIdentity& source) {
    PacketWriter out(sacn::preamble, size);
    out.sacn_layer(sacn::root_layer, 4, root_vector);
    out.copy(sacn::cid, source.cid);
    out.sacn_layer(sacn::framing_layer, 4, framing_vector);
    out.text(sacn::name, sacn::name_bytes, source.name);
    return out;
}

Result<> check_levels(Protocol protocol, const LevelPacket& packet, std::size_t count, std::size_t available) {
    if (count > dmx_channels) return fail(Code::invalid, "it has {} levels, and a universe has 512", count);
    if (count > available) return fail(Code::invalid, "it is cut short: {} of {} levels", available, count);
    if (packet.universe < first_universe(protocol) || packet.universe > last_universe(protocol))
        return fail(Code::invalid, "there is no universe {}", packet.universe);
    if (packet.priority > max_priority) return fail(Code::invalid, "its priority of {} is over 200", packet.priority);
    return {};
}

Result<Packet> parse_sacn(std::string_view bytes) {
    if (!bytes.starts_with(sacn::preamble)) return fail(Code::invalid, "it is not sACN");
    const std::size_t root_vector = number_at(bytes, sacn::root_layer + 2, 4);
    if (root_vector == sacn::root_extended) return OtherPacket{};
    if (bytes.size() < sacn::levels) return fail(Code::invalid, "it is cut short: {} bytes", bytes.size());
    if (root_vector != sacn::root_data || number_at(bytes, sacn::framing_layer + 2, 4) != sacn::framing_data ||
        number_at(bytes, sacn::dmp_layer + 2, 1) != sacn::dmp_set_property)
        return fail(Code::invalid, "it has an unknown vector; if the desk sends draft sACN, choose the final one");
    if (!bytes.substr(sacn::addressing).starts_with(sacn::one_byte_each))
        return fail(Code::invalid, "its levels are not addressed as DMX");

    // The count includes the start code. Some senders pad the datagram beyond it.
    const std::size_t end = sacn::start_code + number_at(bytes, sacn::count, 2);
    for (const std::size_t layer : {sacn::root_layer, sacn::framing_layer, sacn::dmp_layer}) {
        if (end < sacn::levels || number_at(bytes, layer, 2) != sacn::layer_flags + (end - layer))
            return fail(Code::invalid, "the lengths of its layers do not agree");
    }
    const std::size_t options = number_at(bytes, sacn::options, 1);
    LevelPacket packet{.universe = static_cast<int>(number_at(bytes, sacn::universe, 2)),
                       .sequence = static_cast<std::uint8_t>(bytes[sacn::sequence]),
                       .priority = static_cast<int>(number_at(bytes, sacn::priority, 1)),
                       .is_terminated = (options & sacn::terminated_bit) != 0,
                       .source = std::string(bytes.substr(sacn::cid, sacn::cid_bytes))};
    LIMN_TRY(check_levels(Protocol::sacn, packet, end - sacn::levels, bytes.size() - sacn::levels));
    if ((options & sacn::preview_bit) != 0 || (bytes[sacn::start_code] != 0 && !packet.is_terminated))
        return OtherPacket{};
    std::ranges::copy(bytes.substr(sacn::levels, end - sacn::levels), packet.levels.begin());
    return packet;
}

Result<Packet> parse_artnet(std::string_view bytes) {
    if (!bytes.starts_with(artnet::id) || bytes.size() < artnet::version)
        return fail(Code::invalid, "it is not Art-Net");
    const std::size_t opcode = number_at(bytes, artnet::opcode, 2, false);
    if (opcode != artnet::op_dmx && opcode != artnet::op_poll) return OtherPacket{};
    if (bytes.size() < (opcode == artnet::op_dmx ? artnet::levels : artnet::poll_bytes))
        return fail(Code::invalid, "it is cut short: {} bytes", bytes.size());
    if (const std::size_t version = number_at(bytes, artnet::version, 2); version < artnet::this_version)
        return fail(Code::invalid, "its protocol version is {}, and 14 is needed", version);
    if (opcode == artnet::op_poll) return Poll{};

    LevelPacket packet{.universe = static_cast<int>(number_at(bytes, artnet::universe, 2, false)),
                       .sequence = static_cast<std::uint8_t>(bytes[artnet::sequence]),
                       .source = std::string(bytes.substr(artnet::physical, 1))};
    // The count should be even, but some desks send an odd one.
    const std::size_t count = number_at(bytes, artnet::count, 2);
    if (count == 0) return fail(Code::invalid, "it has no levels");
    LIMN_TRY(check_levels(Protocol::artnet, packet, count, bytes.size() - artnet::levels));
    std::ranges::copy(bytes.substr(artnet::levels, count), packet.levels.begin());
    return packet;
}

}  // namespace

SourceIdentity SourceIdentity::from(std::string_view seed, std::string name) {
    PacketWriter uuid("", sacn::cid_bytes);
    const std::uint64_t high = splitmix64(fnv1a64(seed));
    // These bits mark a UUID of version 8, whose other bits are the maker's to choose.
    uuid.number(0, 8, (high & ~0xF000ULL) | 0x8000);
    uuid.number(8, 8, (splitmix64(high) >> 2) | (1ULL << 63));
    return {std::move(uuid.bytes), std::move(name)};
}

Result<Packet> parse_packet(Protocol protocol, std::string_view bytes) {
    return protocol == Protocol::sacn ? parse_sacn(bytes) : parse_artnet(bytes);
}

std::string level_packet(Protocol protocol, const LevelPacket& packet, const SourceIdentity& source) {
    if (protocol == Protocol::artnet) {
        PacketWriter out(artnet::id, artnet::levels + dmx_channels);
        out.number(artnet::opcode, 2, artnet::op_dmx, false);
        out.number(artnet::version, 2, artnet::this_version);
        out.number(artnet::sequence, 1, packet.sequence);
        out.number(artnet::universe, 2, packet.universe, false);
        out.number(artnet::count, 2, dmx_channels);
        out.copy(artnet::levels, packet.levels);
        return std::move(out.bytes);
    }
    PacketWriter out = sacn_packet(sacn::levels + dmx_channels, sacn::root_data, sacn::framing_data, source);
    out.number(sacn::priority, 1, packet.priority);
    out.number(sacn::sequence, 1, packet.sequence);
    out.number(sacn::options, 1, packet.is_terminated ? sacn::terminated_bit : 0);
    out.number(sacn::universe, 2, packet.universe);
    out.sacn_layer(sacn::dmp_layer, 1, sacn::dmp_set_property);
    out.copy(sacn::addressing, sacn::one_byte_each);
    out.number(sacn::count, 2, 1 + dmx_channels);
    out.copy(sacn::levels, packet.levels);
    return std::move(out.bytes);
}

std::vector<std::string> discovery_packets(std::span<const int> universes, const SourceIdentity& source) {
    constexpr std::size_t on_a_page = 512;
    std::vector<std::string> packets;
    for (std::size_t first = 0; first < universes.size(); first += on_a_page) {
        const std::size_t count = std::min(on_a_page, universes.size() - first);
        PacketWriter out =
            sacn_packet(sacn::universe_list + (2 * count), sacn::root_extended, sacn::framing_discovery, source);
        out.sacn_layer(sacn::discovery_layer, 4, sacn::discovery_list);
        out.number(sacn::page, 1, first / on_a_page);
        out.number(sacn::page + 1, 1, (universes.size() - 1) / on_a_page);
        for (std::size_t i = 0; i < count; ++i) out.number(sacn::universe_list + (2 * i), 2, universes[first + i]);
        packets.push_back(std::move(out.bytes));
    }
    return packets;
}

std::vector<std::string> poll_replies(std::span<const int> universes, Endpoint::Host host, std::string_view name) {
    // The ports of one reply must share all but the low four bits of their universes, so each gets its own reply.
    std::vector<std::string> replies;
    for (const int universe : universes) {
        PacketWriter out(artnet::id, artnet::poll_reply_bytes);
        out.number(artnet::opcode, 2, artnet::op_poll_reply, false);
        out.copy(10, host);
        out.number(14, 2, standard_port(Protocol::artnet), false);
        out.number(18, 1, universe >> 8);          // NetSwitch
        out.number(19, 1, (universe >> 4) & 0xF);  // SubSwitch
        out.number(20, 2, 0x00FF);                 // Oem: unknown
        out.number(23, 1, 0xD0);                   // Status1: normal, and addressed by its own settings
        out.text(26, 18, "limn");                  // PortName
        out.text(44, 64, name);                    // LongName
        out.number(172, 2, 1);                     // NumPorts
        out.number(174, 1, 0x80);                  // PortTypes: takes DMX from the network
        out.number(190, 1, universe & 0xF);        // SwOut
        out.copy(207, host);                       // BindIp
        out.number(211, 1, replies.size() + 1);    // BindIndex
        out.number(212, 1, 0x08);                  // Status2: has universes of 15 bits
        out.number(213, 1, 0x80);                  // GoodOutputB: has no RDM
        replies.push_back(std::move(out.bytes));
    }
    return replies;
}

std::string name_on_network() {
    return "limn on " + host_name();
}

}  // namespace limn::dmx
