#pragma once

#include <array>
#include <variant>
#include <vector>

#include "base/controls.hpp"
#include "engine/autopilot/look_request.hpp"

namespace limn::engine {

enum class PlaylistVerb : std::uint8_t { start, next, pause, resume, stop };
inline constexpr Names<5> playlist_verbs{"start", "next", "pause", "resume", "stop"};

/// A master, a slider or an override that a control turns.
struct KnobTurn {
    enum class Kind : std::uint8_t { master, slider, input };

    Kind kind = Kind::master;
    std::string name;
    /// For an input.
    std::string binding;
    Side side = Side::live;
    /// With this, each press sets it. Otherwise it follows the control through the range.
    std::optional<double> value;
    std::array<double, 2> range{0, 1};
};

/// The `on` of a cue.
[[nodiscard]] Control read_trigger(const json::Node& on);

/// What a control does.
struct Cue {
    Control control;
    std::variant<LookRequest, PlaylistVerb, KnobTurn> action;
};

/// cues.json.
struct CueList {
    /// A missing file is an empty list. Any error gives nothing.
    [[nodiscard]] static std::optional<CueList> read(const Path& file, Report& report);
    /// From the list under "cues". It is whole only if no error was reported.
    [[nodiscard]] static CueList from(const json::Node& list);

    /// Sorted, each once.
    [[nodiscard]] std::vector<std::string> looks() const;

    std::vector<Cue> rules;
    /// The list as strict JSON.
    std::string json = "[]";
};

}  // namespace limn::engine
