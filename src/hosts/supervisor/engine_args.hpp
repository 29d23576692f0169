#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "show/start_kind.hpp"

namespace limn::hosts {

/// A display, as another process can find it again.
struct DisplayName {
    std::string name;
    /// Its place among the displays of that name, and how many those are.
    std::size_t rank = 0;
    std::size_t namesakes = 1;
};

/// What a supervisor tells the engine that it starts, as the first arguments of its command line.
struct EngineArgs {
    show::StartKind start = show::StartKind::cold;
    /// The port that the system chose for the engine before, or 0.
    std::uint16_t port = 0;
    /// Tells this supervisor's engines from those of any other run.
    std::int64_t run = 0;
    /// Nothing unless the show is fullscreen.
    std::optional<DisplayName> display;

    [[nodiscard]] std::vector<std::string> argv() const;
    /// Takes its arguments off the front, if this process is such an engine.
    [[nodiscard]] static std::optional<EngineArgs> take(std::vector<std::string>& argv);
};

}  // namespace limn::hosts
