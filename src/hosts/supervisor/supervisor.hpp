#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hosts/supervisor/engine_args.hpp"

namespace limn::hosts {

struct SupervisorOptions {
    /// The engine is this same program, with a EngineArgs and then these.
    std::vector<std::string> argv;
    std::optional<DisplayName> display;
    /// Counted from when the show is first loaded.
    std::optional<double> exit_after_s;
    /// Called many times a second. False stops the show.
    std::function<bool()> poll = [] { return true; };
    /// Called once, when the show is first loaded, with the port of its server or 0.
    std::function<void(std::uint16_t)> on_ready = [](std::uint16_t) {};
};

/// Keeps an engine running until it, a signal or the options say stop. False if the first one refused to start, or the
/// display server has gone. The log says why.
[[nodiscard]] bool supervise(const SupervisorOptions& options);

}  // namespace limn::hosts
