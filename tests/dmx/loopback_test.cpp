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
    while (!condition() && steady_now() < deadline) std::this_thread::sleep_for(5ms);
    REQUIRE(condition());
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
    std::optional<dmx::Sender> sender("show");
    sender->put({{1, {10}}, {2, {20}}, {3, {30}}});
    dmx::Destination destination = node.destination();
    destination.host = "localhost";
    destination.universes = {1, 2};
    sender->set_destinations({destination}, 44);
    for (int sequence = 1; sequence <= 3; ++sequence) {
        for (const int universe : {1, 2}) {
            const dmx::LevelPacket packet = must(node.next());
            CHECK(std::tuple(packet.universe, packet.levels[0], packet.sequence) ==
                  std::tuple(universe, 10 * universe, sequence));
        }
    }
    sender->put({{2, {20}}});
    node.check_ending(1);
    for (int repeat = 0; repeat < 3; ++repeat) CHECK(must(node.next()).levels == DmxLevels{20});
    sender.reset();
    node.check_ending(2);
    CHECK_FALSE(node.next(0ms));
}

TEST_CASE("DMX: a new priority does not darken the lights, and a bad destination holds up no other") {
    LoopbackNode node;
    dmx::Sender sender("show");
    sender.put({{1, {10}}});
    dmx::Destination bad = node.destination();
    bad.address = "no address";
    dmx::Destination good = node.destination();
    sender.set_destinations({bad, good}, 44);
    CHECK(must(node.next()).priority == 100);
    wait_for_dmx([&] { return !sender.problems().empty(); });
    CHECK_THAT(sender.problems().at(0), ContainsSubstring("sACN: expected an IPv4 address"));

    good.priority = 120;
    sender.set_destinations({good}, 44);
    for (int priority = 0; priority != 120;) {
        const dmx::LevelPacket packet = must(node.next());
        REQUIRE(packet.levels == DmxLevels{10});
        priority = packet.priority;
    }
    wait_for_dmx([&] { return sender.problems().empty(); });
}

TEST_CASE("DMX: a receiver waits for a busy port, and hears neither broken packets nor its own sender") {
    std::optional<LoopbackNode> squatter(std::in_place);
    const dmx::Destination destination = squatter->destination();
    std::promise<DmxChange> heard;
    dmx::Sender sender("show");
    dmx::Receiver receiver([&](const DmxChange& change) { heard.set_value(change); });
    receiver.listen(dmx::Reception{.universes = {1}, .address = "127.0.0.1", .port = destination.port}, sender.ports());
    wait_for_dmx([&] { return receiver.status().problem.contains("cannot listen on 127.0.0.1"); });
    squatter.reset();
    wait_for_dmx([&] { return receiver.status().problem.empty(); });

    // Once the witness has a packet, the receiver has been sent one too.
    LoopbackNode witness;
    sender.put({{1, {10}}});
    sender.set_destinations({destination, witness.destination()}, 44);
    REQUIRE(witness.next());
    const auto desk = dmx::SourceIdentity::from("desk", "desk");
    const Endpoint port{loopback_host, must(destination.port)};
    REQUIRE(witness.socket.send(dmx::level_packet(Protocol::sacn, {1, {20}}, desk).substr(0, 600), port));
    REQUIRE(witness.socket.send(dmx::level_packet(Protocol::sacn, {1, {5}}, desk), port));
    wait_for_dmx([&] { return receiver.status().heard == std::vector{1}; });
    CHECK(heard.get_future().get().levels == DmxLevels{5});

    receiver.listen(std::nullopt, nullptr);
    wait_for_dmx([&] { return receiver.status().heard.empty(); });
}

}  // namespace
}  // namespace limn::test
