#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "platform/address.hpp"

namespace limn::engine {
class Engine;
}

namespace limn::control {

class HostMethods;

/// Serves the protocol over WebSocket, and the operator's app over HTTP, on a thread of its own. It must outlive the
/// engine, and stop before it.
class Server {
public:
    /// Takes the port at once. Clients wait until serve(). With no token, only loopback is let in.
    [[nodiscard]] static Result<std::unique_ptr<Server>> listen(const Address& address, std::string token);
    ~Server();

    /// With the port that the system chose, if 0 was asked for.
    [[nodiscard]] Address address() const;
    /// Where it can be reached, each with the token.
    [[nodiscard]] std::vector<std::string> urls() const;

    /// Call it on the engine's control thread, once that is ready.
    void serve(engine::Engine& engine, HostMethods* host = nullptr);
    /// With no show: serves the start page in place of the app, and only the host's methods.
    void serve_start_page(HostMethods& host);
    /// The replies that have been given so far are handed to the system first.
    void stop();

    /// Makes a server on IPv4's loopback listen on every address, or ends that and the connections from other machines.
    /// `done` is called on the server's thread.
    void set_shared(bool is_shared, std::function<void(Result<>)> done);
    [[nodiscard]] bool is_shared() const;

    struct State;

private:
    explicit Server(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace limn::control
