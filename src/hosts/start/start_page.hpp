#pragma once

#include <optional>
#include <string>

#include "control/server.hpp"
#include "hosts/start/device_methods.hpp"
#include "platform/files.hpp"

namespace limn::hosts {

/// Why a show did not open.
struct StartFailure {
    std::string name;
    /// A line for each problem.
    std::string message;
};

/// Serves until the user has chosen a show, and gives its folder or scene. It gives nothing if they quit, or at a
/// signal. The server has stopped by then.
[[nodiscard]] std::optional<Path> serve_start_page(control::Server& server, const FlaggedDevices& flagged,
                                                   std::optional<StartFailure> failure);

}  // namespace limn::hosts
