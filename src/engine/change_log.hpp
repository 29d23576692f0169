#pragma once

#include <deque>
#include <string>

#include "base/clock.hpp"
#include "base/text.hpp"

namespace limn::engine {

enum class Actor : std::uint8_t { ui, agent, system };
inline constexpr Names<3> actor_names{"ui", "agent", "system"};

/// Counts the changes to design, and keeps the last of them for clients that were away.
class ChangeLog {
public:
    static constexpr std::size_t depth = 32;

    struct Entry {
        std::int64_t rev = 0;
        std::int64_t unix_ms = 0;
        Actor actor = Actor::system;
        std::string facet;
        std::string summary;
    };

    /// Tells this engine's revs from another's.
    [[nodiscard]] std::int64_t epoch() const { return epoch_; }
    [[nodiscard]] std::int64_t rev() const { return entries_.empty() ? 0 : entries_.back().rev; }
    /// Oldest first.
    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

    const Entry& record(Actor actor, std::string facet, std::string summary) {
        if (entries_.size() == depth) entries_.pop_front();
        return entries_.emplace_back(rev() + 1, unix_ms(), actor, std::move(facet), std::move(summary));
    }

private:
    std::int64_t epoch_ = unix_ms();
    std::deque<Entry> entries_;
};

}  // namespace limn::engine
