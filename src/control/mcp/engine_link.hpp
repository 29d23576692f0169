#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "control/client.hpp"

namespace limn::control::mcp {

/// The assistant's connection to an engine, which may come and go.
class EngineLink {
public:
    static constexpr std::chrono::seconds usual_timeout{50};

    EngineLink(std::string address, std::string token) : address_(std::move(address)), token_(std::move(token)) {}

    /// Before each tool: finds the engine again if need be, so that no write is ever sent twice.
    [[nodiscard]] Result<> reach();
    [[nodiscard]] Result<nlohmann::json> call(std::string_view method, const nlohmann::json& params = nullptr,
                                              std::chrono::seconds timeout = usual_timeout);
    /// One payload of a telemetry channel.
    [[nodiscard]] Result<nlohmann::json> sample(std::string_view channel);
    /// On one line.
    [[nodiscard]] Result<std::string> status();

    /// Whether reach() found another engine than the time before.
    [[nodiscard]] bool has_restarted() const { return has_restarted_; }
    /// For a read: the epoch of the last one, to which the assistant's revs belong.
    [[nodiscard]] std::int64_t epoch_of_last_read() { return std::exchange(read_epoch_, epoch_).value_or(epoch_); }

private:
    Result<nlohmann::json> greet();
    /// Notes a broken connection, and says since when it has been so.
    Result<nlohmann::json> checked(Result<nlohmann::json> answer);

    std::string address_;
    std::string token_;
    std::unique_ptr<Client> client_;
    std::optional<std::chrono::sys_seconds> lost_at_;
    std::int64_t epoch_ = 0;
    std::optional<std::int64_t> read_epoch_;
    bool has_restarted_ = false;
};

}  // namespace limn::control::mcp
