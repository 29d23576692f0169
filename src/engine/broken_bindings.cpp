#include "engine/broken_bindings.hpp"

#include <map>
#include <nlohmann/json.hpp>

namespace limn::engine {
namespace {

using EntriesById = std::map<std::string, nlohmann::json>;

EntriesById entries_by_id(const scene::Scene& scene) {
    auto root = nlohmann::json::parse(scene.text, nullptr, true, true);
    EntriesById entries;
    for (const char* list : {"post", "bindings"}) {
        for (nlohmann::json& entry : root[list]) {
            if (entry.contains("id") && entry["id"].is_string()) entries[entry["id"]] = entry;
        }
    }
    return entries;
}

}  // namespace

BindingIds BreakPolicy::allowed_breaks(const scene::Scene& scene, const Report& report) const {
    const bool is_on_same_pack = before && before->pack_folder == scene.pack_folder;
    EntriesById old_entries = is_on_same_pack ? entries_by_id(*before) : EntriesById();
    EntriesById entries = entries_by_id(scene);
    BindingIds broken;
    for (const Problem& problem : report.problems()) {
        if (problem.severity != Severity::error) continue;
        for (const std::string& id : problem.bindings) {
            const auto has_same = [&](const char* key) {
                return old_entries.contains(id) && old_entries[id][key] == entries[id][key];
            };
            const bool has_lost_regions = problem.path.contains("].select.") && has_same("select");
            const bool has_faulty_effect = allows_faulty_effects && problem.kind == Problem::Kind::shader &&
                                           has_same("effect") && has_same("params");
            if (!allows_any && !already_broken.contains(id) && !has_lost_regions && !has_faulty_effect) return {};
            broken.insert(id);
        }
    }
    return broken;
}

}  // namespace limn::engine
