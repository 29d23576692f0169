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
    /// Called at each engine's start, to say where it draws, since the display may have come or moved.
    std::function<void(EngineArgs&)> before_start = [](EngineArgs&) {};
    /// Asked many times a second. If so, the engine saves and stops, and another takes its place.
    std::function<bool()> needs_new_engine = [] { return false; };
    /// Gives up on a show whose engines keep dying before any is ready, since someone is waiting to be told.
    bool gives_up = false;
    /// Counted from when the show is first loaded.
    std::optional<double> exit_after_s;
    /// Called many times a second. False stops the show.
    std::function<bool()> poll = [] { return true; };
    /// The connectors where a backdrop has gone on top since this was last asked. The engine is told to go above it.
    std::function<std::vector<std::string>()> take_raised = [] { return std::vector<std::string>(); };
    /// Called with the displays of the engine's outputs, whenever they change.
    std::function<void(std::vector<ClaimedDisplay>)> on_claims = [](const std::vector<ClaimedDisplay>&) {};
    /// Asked at the end, since SDL reports the end of a Wayland compositor as a request to quit.
    std::function<bool()> is_display_server_gone = [] { return false; };
    /// Called when an engine has ended and another is to follow.
    std::function<void()> on_restart = [] {};
    /// Called once, when the show is first loaded, with the port of its server or 0.
    std::function<void(std::uint16_t)> on_ready = [](std::uint16_t) {};
    /// Called when the user has chosen a display in this show's app.
    std::function<void()> on_display_chosen = [] {};
    /// Called as the show stops, if an engine may have sent DMX and none has ended it since.
    std::function<void()> end_lights = [] {};
    /// Called with each line of why the show cannot start. The log has those too.
    std::function<void(const std::string&)> on_problem = [](const std::string&) {};
};

/// Keeps an engine running until it, a signal or the options say stop. False if the first one refused to start, or the
/// display server has gone. The log says why.
[[nodiscard]] bool supervise(const SupervisorOptions& options);

}  // namespace limn::hosts
