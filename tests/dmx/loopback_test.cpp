#include <catch2/generators/catch_generators.hpp>

#include <future>
#include <thread>

#include "dmx/packets.hpp"
#include "dmx/receiver.hpp"
#include "dmx/sender.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using dmx::Protocol;

constexpr Endpoint::Host loopback_host{127, 0, 0, 1};

void wait_for_dmx(const std::function<bool()>& condition) {
    const Instant deadline = steady_now() + 30s;
    while (!condition()) {
        if (steady_now() >= deadline) FAIL("the condition did not come true");
        std::this_thread::sleep_for(5ms);
    }
}

/// Stands in for a node, on a port that it shares with nothing.
struct LoopbackNode {
    [[nodiscard]] dmx::Destination destination() const {
        return {.protocol = protocol, .host = "127.0.0.1", .port = socket.port()};
    }

    std::optional<dmx::LevelPacket> next(std::chrono::milliseconds timeout = 30s) {
        const auto datagram = socket.receive(timeout);
        if (!datagram) return std::nullopt;
        return std::get<dmx::LevelPacket>(must(dmx::parse_packet(protocol, datagram->bytes)));
    }

    /// Reads to the end of a universe's stream, which must be three dark packets and, in sACN, three that terminate.
    void check_ending(int universe) {
        std::vector<dmx::LevelPacket> ending;
        while (ending.size() < (protocol == Protocol::sacn ? 6U : 3U)) {
            const dmx::LevelPacket packet = must(next());
            if (packet.universe == universe && (!ending.empty() || packet.levels == DmxLevels{}))
                ending.push_back(packet);
        }
        for (std::size_t index = 0; index < ending.size(); ++index) {
            CHECK(ending[index].levels == DmxLevels{});
            CHECK(ending[index].is_terminated == (index >= 3));
            CHECK(ending[index].sequence != ending[(index + 1) % ending.size()].sequence);
        }
    }

    Protocol protocol = Protocol::sacn;
    UdpSocket socket = must(UdpSocket::for_sending(loopback_host));
};

TEST_CASE("DMX: levels are repeated in sequence, and a stream goes dark before it ends") {
    LoopbackNode node{GENERATE(Protocol::sacn, Protocol::artnet)};
    dmx::Sender sender("show");
    dmx::Destination destination = node.destination();
    destination.host = "localhost";
    destination.universes = {1, 2};
    sender.put({destination}, 44, {{1, {10}}, {2, {20}}, {3, {30}}});
    for (int sequence = 1; sequence <= 3; ++sequence) {
        for (const int universe : {1, 2}) {
            const dmx::LevelPacket packet = must(node.next());
            CHECK(std::tuple(packet.universe, packet.levels[0], packet.sequence) ==
                  std::tuple(universe, 10 * universe, sequence));
        }
    }
    sender.put({destination}, 44, {{2, {20}}});
    node.check_ending(1);
    for (int repeat = 0; repeat < 3; ++repeat) CHECK(must(node.next()).levels == DmxLevels{20});
    sender.stop();
    node.check_ending(2);
    CHECK_FALSE(node.next(0ms));
}

TEST_CASE("DMX: urgent levels do not wait for a slow rate") {
    LoopbackNode node;
    dmx::Sender sender("show");
    // Each packet brings the next level, which at the rate would take a minute. The wait gives up after half of that.
    std::uint8_t level = 0;
    wait_for_dmx([&] {
        sender.put({node.destination()}, 1, {{1, {++level}}}, true);
        return must(node.next()).levels[0] >= 60;
    });
}

TEST_CASE("DMX: a stream that was only just put is still ended") {
    LoopbackNode node;
    dmx::Sender("show").put({node.destination()}, 1, {{1, {10}}});
    node.check_ending(1);
}

TEST_CASE("DMX: a new priority does not darken the lights, and a bad destination holds up no other") {
    LoopbackNode node;
    dmx::Sender sender("show");
    dmx::Destination bad = node.destination();
    bad.address = "no address";
    dmx::Destination good = node.destination();
    sender.put({bad, good}, 44, {{1, {10}}});
    CHECK(must(node.next()).priority == 100);
    wait_for_dmx([&] { return !sender.problems().empty(); });
    CHECK_THAT(sender.problems().at(0), ContainsSubstring("sACN: expected an IPv4 address"));

    good.priority = 120;
    sender.put({good}, 44, {{1, {10}}});
    for (int priority = 0; priority != 120;) {
        const dmx::LevelPacket packet = must(node.next());
        REQUIRE(packet.levels == DmxLevels{10});
        priority = packet.priority;
    }
    wait_for_dmx([&] { return sender.problems().empty(); });
}

TEST_CASE("DMX: a receiver that is reached another way gets its levels after each packet of the old stream's end") {
    LoopbackNode node;
    dmx::Sender sender("show");
    dmx::Destination destination = node.destination();
    sender.put({destination}, 1, {{1, {10}}});
    REQUIRE(node.next());
    destination.host = "localhost";
    sender.put({destination}, 1, {{1, {10}}});
    for (int ends = 0; ends < 6;) {
        const dmx::LevelPacket end = must(node.next());
        if (end.levels != DmxLevels{}) continue;
        ++ends;
        const dmx::LevelPacket lit = must(node.next());
        CHECK(std::tuple(lit.levels[0], lit.is_terminated, lit.sequence) == std::tuple(10, false, end.sequence + 1));
    }
}

TEST_CASE("DMX: a receiver waits for a busy port, and hears neither broken packets nor its own sender") {
    std::optional<LoopbackNode> squatter(std::in_place);
    const dmx::Destination destination = squatter->destination();
    std::promise<DmxChange> heard;
    std::future<DmxChange> first_change = heard.get_future();
    dmx::Sender sender("show");
    dmx::Receiver receiver([&](const DmxChange& change) { heard.set_value(change); });
    receiver.listen(dmx::Reception{.universes = {1}, .address = "127.0.0.1", .port = destination.port}, sender.ports());
    wait_for_dmx([&] { return receiver.status().problem.contains("cannot listen on 127.0.0.1"); });
    squatter.reset();
    wait_for_dmx([&] { return receiver.status().problem.empty(); });

    // Once the witness has a packet, the receiver has been sent one too.
    LoopbackNode witness;
    sender.put({destination, witness.destination()}, 44, {{1, {10}}});
    REQUIRE(witness.next());
    const auto desk = dmx::SourceIdentity::from("desk", "desk");
    const Endpoint port{loopback_host, must(destination.port)};
    REQUIRE(witness.socket.send(dmx::level_packet(Protocol::sacn, {1, {20}}, desk).substr(0, 600), port));
    REQUIRE(witness.socket.send(dmx::level_packet(Protocol::sacn, {1, {5}}, desk), port));
    REQUIRE(first_change.wait_for(30s) == std::future_status::ready);
    CHECK(first_change.get().levels == DmxLevels{5});
    // A desk counts as heard only while it goes on sending.
    std::uint8_t sequence = 0;
    wait_for_dmx([&] {
        REQUIRE(witness.socket.send(dmx::level_packet(Protocol::sacn, {1, {5}, ++sequence}, desk), port));
        return receiver.status().heard == std::vector{1};
    });

    // The desk goes on sending, so it is not its silence that ends this.
    receiver.listen(std::nullopt, nullptr);
    wait_for_dmx([&] {
        std::ignore = witness.socket.send(dmx::level_packet(Protocol::sacn, {1, {5}, ++sequence}, desk), port);
        return receiver.status().heard.empty();
    });
}

}  // namespace
}  // namespace limn::test
