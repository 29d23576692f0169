#pragma once

#include "base/hash.hpp"
#include "show/snapshot.hpp"

namespace limn::state {

/// What the engine knows of the scene file, as hashes of its text. By these the next start tells an edit that was made
/// while no engine ran from one that design has already had.
struct SceneFileRecord {
    /// It has few enough bits for any reader of JSON to hold exactly.
    [[nodiscard]] static std::int64_t hash_of(std::string_view text) {
        return static_cast<std::int64_t>(splitmix64(fnv1a64(text)) >> 11);
    }

    bool operator==(const SceneFileRecord&) const = default;

    /// The last text that design was given, or 0 if there is no record.
    std::int64_t seen = 0;
    std::int64_t accepted = 0;
    /// A text that design had not seen when the engine stopped, or that the engine was about to write.
    std::int64_t left = 0;
};

/// What state.json holds for one scene file. Each of its looks is a FrozenLook.
struct SceneState {
    show::Snapshot show;
    SceneFileRecord file;
    /// Whether the draft holds an agent's work.
    bool is_draft_by_agent = false;
    /// The hashes of texts that held an agent's work and were never saved, oldest first.
    std::vector<std::int64_t> unadopted;
    /// The newest restart point's objects could not be read, so it is missing from `show`.
    bool is_live_look_lost = false;
};

}  // namespace limn::state
