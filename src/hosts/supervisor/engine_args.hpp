#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/display_name.hpp"
#include "show/start_kind.hpp"

namespace limn::hosts {

/// The display that an output has, or waits for.
struct ClaimedDisplay {
    /// Its `display` in outputs.json. Empty for the first output if it names none, and so goes where any show does.
    std::string choice;
    DisplayName name;

    bool operator==(const ClaimedDisplay&) const = default;
};

/// As one line, for a command line or the supervisor's socket.
[[nodiscard]] std::string claims_text(std::span<const ClaimedDisplay> claims);
/// Text that claims_text did not make gives none.
[[nodiscard]] std::vector<ClaimedDisplay> claims_in(std::string_view text);

/// What a supervisor tells the engine that it starts, as the first arguments of its command line.
struct EngineArgs {
    show::StartKind start = show::StartKind::cold;
    /// The port that the system chose for the engine before, or 0.
    std::uint16_t port = 0;
    /// Tells this supervisor's engines from those of any other run.
    std::int64_t run = 0;
    /// Where the first output goes if it names no display. Nothing for a show that plays offscreen.
    std::optional<DisplayName> display;
    /// The displays that the supervisor has backdrops on, or waits for.
    std::vector<ClaimedDisplay> claims;
    /// That output is in a window because of the remembered choice of display, and not because of a flag.
    bool is_windowed = false;
    /// The user has opened the port to the network.
    bool is_shared = false;

    [[nodiscard]] std::vector<std::string> argv() const;
    /// Takes its arguments off the front, if this process is such an engine.
    [[nodiscard]] static std::optional<EngineArgs> take(std::vector<std::string>& argv);
};

}  // namespace limn::hosts
