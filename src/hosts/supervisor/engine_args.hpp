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
    /// Empty while no display has been on since the start.
    std::string name;
    std::string connector;
    /// Its place among the displays of that name, and how many those are.
    std::size_t rank = 0;
    std::size_t namesakes = 1;

    [[nodiscard]] bool has_been_seen() const { return !name.empty(); }
    bool operator==(const DisplayName&) const = default;
};

/// What a supervisor tells the engine that it starts, as the first arguments of its command line.
struct EngineArgs {
    show::StartKind start = show::StartKind::cold;
    /// The port that the system chose for the engine before, or 0.
    std::uint16_t port = 0;
    /// Tells this supervisor's engines from those of any other run.
    std::int64_t run = 0;
    /// Nothing for a show that plays offscreen.
    std::optional<DisplayName> display;
    /// The show is in a window because of the remembered choice of display, and not because of a flag.
    bool is_windowed = false;
    /// The user has opened the port to the network.
    bool is_shared = false;

    [[nodiscard]] std::vector<std::string> argv() const;
    /// Takes its arguments off the front, if this process is such an engine.
    [[nodiscard]] static std::optional<EngineArgs> take(std::vector<std::string>& argv);
};

}  // namespace limn::hosts
