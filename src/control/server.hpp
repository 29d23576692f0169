#pragma once

#include <memory>
#include <string>
#include <vector>

#include "platform/address.hpp"

namespace limn::engine {
class Engine;
}

namespace limn::control {

/// Serves the protocol over WebSocket, and the operator's app over HTTP, on a thread of its own. It must outlive the
/// engine, and stop before it.
class Server {
public:
    /// Takes the port at once. Clients wait until serve().
    [[nodiscard]] static Result<std::unique_ptr<Server>> listen(const Address& address, std::string token);
    ~Server();

    /// With the port that the system chose, if 0 was asked for.
    [[nodiscard]] Address address() const;
    /// Where it can be reached, each with the token.
    [[nodiscard]] std::vector<std::string> urls() const;

    /// Call it on the engine's control thread, once that is ready.
    void serve(engine::Engine& engine);
    void stop();

    struct State;

private:
    explicit Server(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace limn::control
