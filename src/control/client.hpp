#pragma once

#include <nlohmann/json_fwd.hpp>

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace limn::control {

/// A connection to a running engine, for one thread. Telemetry that comes during a call is passed over.
class Client {
public:
    /// `where` is HOST:PORT, or a URL such as `limn url` prints. `token` may be empty.
    [[nodiscard]] static Result<std::unique_ptr<Client>> connect(std::string_view where, std::string_view token = {});
    ~Client();

    /// Gives the result. A refusal has the engine's reason as its code, and a broken connection has Code::disconnected.
    [[nodiscard]] Result<nlohmann::json> call(std::string_view method, const nlohmann::json& params,
                                              std::chrono::seconds timeout = std::chrono::minutes(2));
    /// The payload of the next telemetry event.
    [[nodiscard]] Result<nlohmann::json> next_event(std::chrono::seconds timeout = std::chrono::minutes(2));
    /// The next picture of this connection's preview stream, which it acknowledges. Those that come during a call are
    /// acknowledged and passed over. Only limn-bench uses it.
    [[nodiscard]] Result<std::string> next_picture(std::chrono::seconds timeout = std::chrono::minutes(2));

private:
    struct State;
    explicit Client(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace limn::control
