#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace limn {

/// A connection for a protocol of short lines. Each step blocks, for `timeout` at most.
///
/// The errors are Code::not_found for a host's name, Code::disconnected if the other side hangs up, Code::too_large for
/// a line with no end, and otherwise Code::system.
class TcpConnection {
public:
    /// `host` is an IP address or a name.
    [[nodiscard]] static Result<TcpConnection> open(const std::string& host, std::uint16_t port,
                                                    std::chrono::seconds timeout);
    TcpConnection(TcpConnection&& other) noexcept;
    TcpConnection& operator=(TcpConnection&& other) noexcept;
    ~TcpConnection();

    [[nodiscard]] Result<> write(std::string_view bytes);
    /// What comes before the next `end`, which must be within 1 KB.
    [[nodiscard]] Result<std::string> read_line(char end);

private:
    struct State;
    explicit TcpConnection(std::chrono::seconds timeout);

    std::unique_ptr<State> state_;
};

}  // namespace limn
