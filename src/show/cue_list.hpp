#pragma once

#include <set>
#include <variant>

#include "base/controls.hpp"
#include "show/playlist.hpp"

namespace limn::show {

enum class PlaylistAction : std::uint8_t { start, next, pause, resume, stop };
inline constexpr Names<5> playlist_action_names{"start", "next", "pause", "resume", "stop"};

/// A master, a slider or an override that a control sets.
struct KnobAction {
    enum class Kind : std::uint8_t { master, slider, input };

    Kind kind = Kind::master;
    std::string name;
    /// Set only for an input.
    std::string binding;
    Side side = Side::live;
    /// With a value, each press sets that. Otherwise the knob follows the control through the range.
    std::optional<double> value;
    std::array<double, 2> range{0, 1};
    /// Each press sets the end of the range that the knob is further from.
    bool toggles = false;
};

/// What a control does.
struct Cue {
    Control control;
    std::variant<LookRequest, PlaylistAction, KnobAction> action;
};

struct CueList {
    /// The names of its looks, sorted, each once.
    [[nodiscard]] std::vector<std::string> looks() const {
        std::set<std::string> names;
        for (const Cue& cue : cues) {
            if (const auto* request = std::get_if<LookRequest>(&cue.action)) names.insert(request->look);
        }
        return {names.begin(), names.end()};
    }

    std::vector<Cue> cues;
    /// The list that it was parsed from.
    std::string text = "[]";
};

}  // namespace limn::show
