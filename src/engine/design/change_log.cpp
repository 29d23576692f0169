#include "engine/design/change_log.hpp"

#include <utility>

namespace limn::engine {

nlohmann::json ChangeLog::stamped(nlohmann::json object) const {
    object["epoch"] = epoch_;
    object["rev"] = rev_;
    return object;
}

const nlohmann::json& ChangeLog::record(Actor actor, std::string_view facet, std::string_view summary) {
    ++rev_;
    if (ring_.size() == depth) ring_.pop_front();
    return ring_.emplace_back(stamped({{"ts_ms", unix_ms()},
                                       {"actor", actor_names[std::to_underlying(actor)]},
                                       {"facet", facet},
                                       {"summary", summary}}));
}

nlohmann::json ChangeLog::since(std::optional<std::int64_t> since_rev, std::optional<std::int64_t> epoch) const {
    nlohmann::json note;
    if (since_rev && epoch.value_or(epoch_) != epoch_) {
        note = "the engine has restarted since that rev, so this is the whole ring; read the scene again";
    } else if (since_rev && *since_rev < rev_ - std::ssize(ring_)) {
        note = "the ring no longer reaches back to that rev, so this is all of it; read the scene again";
    }
    auto entries = nlohmann::json::array();
    for (const nlohmann::json& entry : ring_) {
        if (!note.is_null() || entry["rev"] > since_rev.value_or(0)) entries.push_back(entry);
    }
    return stamped({{"entries", entries}, {"note", note}});
}

}  // namespace limn::engine
