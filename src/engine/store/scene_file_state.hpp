#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/store/saved_file.hpp"

namespace limn::engine {

/// What the engine knows of scene.json, as hashes of its text. It is saved, so that the next start can tell an edit
/// made while no engine ran from one that design has already had.
struct SceneFileState {
    std::int64_t seen = 0;
    std::int64_t accepted = 0;
    /// As it was when the engine stopped, if design had not yet seen that.
    std::int64_t left = 0;

    [[nodiscard]] static std::int64_t hash_of(std::string_view text);

    [[nodiscard]] static std::optional<SceneFileState> read(const ShowFolder& show, RepairPolicy repair_policy,
                                                            Report& report);
    [[nodiscard]] Result<> save(const ShowFolder& show) const;

    bool operator==(const SceneFileState&) const = default;
};

}  // namespace limn::engine
