#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace limn::engine {
class Engine;
}

namespace limn::control {

class HostMethods;
class Service;
struct Peer;

/// Gives a ready engine the Service that its connections share. The engine owns it. For the control thread.
[[nodiscard]] Service& attach_service(engine::Engine& engine);

/// One client's JSON-RPC, whatever carries it. For the server's thread.
class RpcConnection {
public:
    /// The first three are called from any thread, also after the connection has gone, and must not wait.
    struct Senders {
        std::function<void(std::string)> send_reply;
        std::function<void(std::string)> send_event;
        std::function<void(std::string)> send_picture;
        std::function<std::vector<std::string>()> urls;
    };

    /// `id` is from 1, and differs for each connection to an engine. There is no service while no show is open.
    RpcConnection(Service* service, std::uint64_t id, Senders senders, HostMethods* host = nullptr);

    /// Each of these leads to one reply. Wait for it before the next, so that answers keep their order.
    void receive(std::string_view message) const;
    void refuse_too_large() const;

    /// The client has shown a picture of its stream. There is no reply.
    void acknowledge_picture() const;
    /// Ends its telemetry, its stream and its MIDI learn.
    void close() const;

private:
    Service* service_;
    HostMethods* host_;
    std::function<void(std::string)> send_reply_;
    std::shared_ptr<Peer> peer_;
};

}  // namespace limn::control
