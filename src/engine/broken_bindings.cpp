#include "engine/broken_bindings.hpp"

#include <map>
#include <nlohmann/json.hpp>

namespace limn::engine {
namespace {

using SelectorsById = std::map<std::string, nlohmann::json>;

SelectorsById selectors_of(const scene::Scene& scene) {
    auto root = nlohmann::json::parse(scene.text, nullptr, true, true);
    SelectorsById selectors;
    for (const char* list : {"post", "bindings"}) {
        for (nlohmann::json& entry : root[list]) {
            if (entry.contains("id") && entry["id"].is_string()) selectors[entry["id"]] = entry["select"];
        }
    }
    return selectors;
}

}  // namespace

BindingIds BreakPolicy::allowed_breaks(const scene::Scene& scene, const Report& report) const {
    const bool is_on_same_pack = before && before->pack_folder == scene.pack_folder;
    SelectorsById old_selectors = is_on_same_pack ? selectors_of(*before) : SelectorsById();
    SelectorsById selectors = selectors_of(scene);
    BindingIds broken;
    for (const Problem& problem : report.problems()) {
        if (problem.severity != Severity::error) continue;
        for (const std::string& id : problem.bindings) {
            const bool has_lost_regions =
                problem.path.contains("].select.") && old_selectors.contains(id) && old_selectors[id] == selectors[id];
            if (!allows_any && !already_broken.contains(id) && !has_lost_regions) return {};
            broken.insert(id);
        }
    }
    return broken;
}

}  // namespace limn::engine
