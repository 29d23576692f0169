#pragma once

#include <future>
#include <optional>
#include <string>

#include "base/clock.hpp"
#include "dmx/network.hpp"
#include "dmx/own_ports.hpp"
#include "platform/udp_socket.hpp"

namespace limn::dmx {

/// The way to one destination. It has a socket of its own, so that a node that is off holds up no other. It never
/// blocks, and it tries again after any failure.
class Route {
public:
    /// Its universes and priority do not count.
    explicit Route(Destination destination) : destination_(std::move(destination)) {}

    [[nodiscard]] bool leads_to(const Destination& other) const { return destination_.has_same_receiver(other); }
    [[nodiscard]] Protocol protocol() const { return destination_.protocol; }
    [[nodiscard]] bool is_multicast() const { return protocol() == Protocol::sacn && destination_.host.empty(); }

    /// Opens the socket and looks the host up, as needed. False if nothing can be sent yet.
    [[nodiscard]] bool prepare(OwnPorts& ports, Instant now);
    /// Whether it waits for the first answer about its host's name.
    [[nodiscard]] bool awaits_host() const { return lookup_.valid() && !host_ && problem_.empty(); }
    /// `universe` chooses the multicast group.
    void send(std::string_view packet, int universe, Instant now);
    /// The last failure, until a few seconds have passed without one. Otherwise empty.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    [[nodiscard]] Result<> open(OwnPorts& ports);
    void find_host(Instant now);
    void note_failure(const Error& error, Instant now);

    Destination destination_;
    std::optional<UdpSocket> socket_;
    std::optional<Endpoint::Host> host_;
    std::future<Result<Endpoint::Host>> lookup_;
    Instant next_lookup_{};
    std::string problem_;
    Instant failed_at_{};
};

}  // namespace limn::dmx
