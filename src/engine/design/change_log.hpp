#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>

#include "base/clock.hpp"
#include "base/text.hpp"

namespace limn::engine {

enum class Actor : std::uint8_t { ui, agent, system };
inline constexpr Names<3> actor_names{"ui", "agent", "system"};

/// Counts the changes to design, and keeps the last of them for clients that were away.
class ChangeLog {
public:
    static constexpr std::size_t depth = 32;

    [[nodiscard]] std::int64_t rev() const { return rev_; }
    /// `object` with "epoch" and "rev". The epoch tells this run's revs from another's.
    [[nodiscard]] nlohmann::json stamped(nlohmann::json object) const;

    /// Gives the new entry.
    const nlohmann::json& record(Actor actor, std::string_view facet, std::string_view summary);
    /// The entries after `since_rev`. If it cannot be sure to have them all, the whole ring and a note.
    [[nodiscard]] nlohmann::json since(std::optional<std::int64_t> since_rev, std::optional<std::int64_t> epoch) const;

private:
    std::int64_t epoch_ = unix_ms();
    std::int64_t rev_ = 0;
    std::deque<nlohmann::json> ring_;
};

}  // namespace limn::engine
