#pragma once

#include <optional>
#include <string>

#include "platform/files.hpp"

namespace limn::hosts {

/// How to reach a running engine.
struct RemoteFlags {
    [[nodiscard]] Result<std::string> find_token() const;
    std::string address = "127.0.0.1:9123";
    std::string token;
    /// The show whose stored token is used.
    std::optional<Path> scene;
};

}  // namespace limn::hosts
