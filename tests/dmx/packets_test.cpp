#include "dmx/packets.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "base/bytes.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::string_literals;
using dmx::Protocol;

dmx::SourceIdentity desk_identity() {
    return {"0123456789abcdef", "desk"};
}

const dmx::LevelPacket some_levels{.universe = 0x0102, .levels = {1, 128, 255}, .sequence = 7, .priority = 150};

std::string with_byte(std::string bytes, std::size_t at, int value) {
    bytes[at] = static_cast<char>(value);
    return bytes;
}

TEST_CASE("DMX: an sACN data packet has the standard's bytes") {
    const std::string root = "\0\x10\0\0ASC-E1.17\0\0\0\x72\x6e\0\0\0\x04"s + desk_identity().cid;
    const std::string framing = "\x72\x58\0\0\0\x02"s + "desk" + std::string(60, 0) + "\x96\0\0\x07\0\x01\x02"s;
    const std::string dmp = "\x72\x0b\x02\xa1\0\0\0\x01\x02\x01\0\x01\x80\xff"s + std::string(509, 0);
    CHECK(dmx::level_packet(Protocol::sacn, some_levels, desk_identity()) == root + framing + dmp);
    CHECK(dmx::multicast_group(0x0102) == Endpoint::Host{239, 255, 1, 2});

    const std::string discovery = dmx::discovery_packets(std::array{1, 0x0102}, desk_identity()).at(0);
    CHECK(discovery.substr(16, 6) == "\x70\x6c\0\0\0\x08"s);
    CHECK(discovery.substr(38, 6) == "\x70\x56\0\0\0\x02"s);
    CHECK(discovery.substr(112) == "\x70\x0c\0\0\0\x01\0\0\0\x01\x01\x02"s);
}

TEST_CASE("DMX: an ArtDmx and an ArtPollReply have the specification's bytes") {
    CHECK(dmx::level_packet(Protocol::artnet, some_levels, desk_identity()) ==
          "Art-Net\0\0\x50\0\x0e\x07\0\x02\x01\x02\0\x01\x80\xff"s + std::string(509, 0));

    const auto replies = dmx::poll_replies(std::array{0, 0x0123}, {10, 0, 0, 9}, "limn");
    REQUIRE(replies.size() == 2);
    CHECK(replies[1].size() == 239);
    CHECK(replies[1].starts_with("Art-Net\0\0\x21\x0a\0\0\x09\x36\x19\0\0\x01\x02"s));
    CHECK(number_at(replies[1], 190, 1) == 3);
    CHECK(number_at(replies[1], 211, 1) == 2);
}

TEST_CASE("DMX: a source keeps its CID, and a long name is cut between characters") {
    const std::string cid = dmx::SourceIdentity::from("a show", "").cid;
    CHECK(cid == dmx::SourceIdentity::from("a show", "").cid);
    CHECK(cid != dmx::SourceIdentity::from("another", "").cid);
    const std::string packet = dmx::level_packet(Protocol::sacn, some_levels, {cid, std::string(62, 'a') + "é"});
    CHECK(packet.substr(44, 64) == std::string(62, 'a') + "\0\0"s);
}

TEST_CASE("DMX: a packet that is cut short anywhere, or has a wrong header, is refused") {
    const Protocol protocol = GENERATE(Protocol::sacn, Protocol::artnet);
    const std::string good = dmx::level_packet(protocol, some_levels, desk_identity());
    CHECK(std::get<dmx::LevelPacket>(must(dmx::parse_packet(protocol, good + "padding"))).levels == some_levels.levels);
    for (std::size_t size = 0; size < good.size(); ++size)
        CHECK_FALSE(dmx::parse_packet(protocol, good.substr(0, size)));

    const std::vector<std::size_t> sacn_fields{0,   1,   3,   4,   16,  17,  21,  38,  39,  43,
                                               108, 113, 115, 116, 117, 118, 120, 122, 123, 124};
    const std::vector<std::size_t> artnet_fields{0, 7, 15, 16, 17};
    for (const std::size_t at : protocol == Protocol::sacn ? sacn_fields : artnet_fields) {
        CAPTURE(at);
        CHECK_FALSE(dmx::parse_packet(protocol, with_byte(good, at, 0xFF) + std::string(600, 0)));
    }
}

TEST_CASE("DMX: preview data, other start codes and other opcodes carry no levels") {
    const auto is_other = [](Protocol protocol, std::size_t at, int value) {
        const std::string bytes = with_byte(dmx::level_packet(protocol, some_levels, desk_identity()), at, value);
        return std::holds_alternative<dmx::OtherPacket>(must(dmx::parse_packet(protocol, bytes)));
    };
    CHECK(is_other(Protocol::sacn, 112, 0x80));
    CHECK(is_other(Protocol::sacn, 125, 0xDD));
    CHECK(is_other(Protocol::artnet, 9, 0x51));
    CHECK_FALSE(is_other(Protocol::sacn, 112, 0x20));
}

}  // namespace
}  // namespace limn::test
