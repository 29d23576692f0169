#include "prep/pack/selections.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/json.hpp"
#include "project/show_folder.hpp"

namespace limn::prep {
namespace {

/// A selector's key, and its value.
using Selectable = std::pair<std::string, std::string>;

std::set<std::string> group_names_of(const Draft& draft) {
    std::set<std::string> names;
    for (const nlohmann::json& group : draft.manifest.value("groups", nlohmann::json()))
        names.insert(group.value("id", ""));
    for (const auto& [name, members] : draft.identity.groups) names.insert(name);
    return names;
}

std::set<Selectable> selectable_in(const Draft& draft) {
    std::set<Selectable> all;
    for (const Region& region : draft.regions) {
        all.emplace("id", region.id);
        for (const std::string& tag : region.tags) all.emplace("tag", tag);
    }
    for (const std::string& name : group_names_of(draft)) all.emplace("group", name);
    return all;
}

std::vector<Selection> selections_in(const json::Node& scene, const Path& file) {
    std::vector<Selection> selections;
    for (const std::string_view list : {"bindings", "post"}) {
        for (const json::Node& entry : scene[list].items()) {
            for (const auto& [key, value] : entry["select"].members()) {
                if (value.is_string())
                    selections.push_back({file, list == "post", entry["id"].string(""), key, value.string()});
            }
        }
    }
    return selections;
}

}  // namespace

nlohmann::json Selection::to_json() const {
    const char* kind_of_file = file.has_parent_path() ? "look" : "scene";
    return {{"in", file.empty() ? "design" : kind_of_file},
            {"name", file.stem().string()},
            {"list", is_post ? "post" : "bindings"},
            {"id", entry_id},
            {"key", key},
            {"value", value}};
}

std::string Selection::describe_break() const {
    return fmt::format("{}{}{} selects the {} {}, which is gone", file.string(), file.empty() ? "" : ": ",
                       quote(entry_id), key, quote(value));
}

std::vector<Selection> selections_in_design(const std::string& text) {
    Report ignored;
    const auto scene = json::Document::parse(text, "design", ignored);
    return scene ? selections_in(scene->root(), {}) : std::vector<Selection>();
}

std::vector<Selection> selections_in_show(const Path& show, const Path& pack) {
    std::vector<Path> files = entries_of(show);
    files.append_range(entries_of(show / "looks"));
    std::vector<Selection> selections;
    for (const Path& file : files) {
        // Whatever else is wrong with them is for `limn check` to say.
        Report ignored;
        std::error_code is_missing;
        const auto scene = file.extension() == ".json" ? json::Document::read(file, ignored) : std::nullopt;
        if (!scene || !scene->root()["pack"].is_string()) continue;
        if (!std::filesystem::equivalent(show / scene->root()["pack"].string(), pack, is_missing)) continue;
        selections.append_range(selections_in(scene->root(), file.lexically_relative(show)));
    }
    return selections;
}

std::vector<Selection> broken_by(std::vector<Selection> selections, const Draft& before, const Draft& after) {
    std::set<Selectable> gone = selectable_in(before);
    for (const Selectable& kept : selectable_in(after)) gone.erase(kept);
    std::erase_if(selections, [&](const Selection& one) { return !gone.contains({one.key, one.value}); });
    return selections;
}

project::GroupsById group_split_regions(Draft& draft, const std::vector<Change>& changes,
                                        const std::vector<Selection>& selections) {
    std::set<std::string> taken = group_names_of(draft);
    project::GroupsById groups;
    for (const Change& change : changes) {
        if (change.kind != Change::Kind::split) continue;
        const std::string& id = change.ids.front();
        if (std::ranges::none_of(selections, [&](const Selection& one) { return one.key == "id" && one.value == id; }))
            continue;
        groups[id] = claim_id(id + "_parts", taken);
        draft.identity.groups[groups[id]] = change.ids;
    }
    return groups;
}

Result<> regroup_file(const Path& show, const Path& file, const project::GroupsById& groups) {
    const project::ShowFolder folder{.scene = show / file.filename()};
    // An engine takes a changed scene file in place of its draft.
    if (!file.has_parent_path() && path_exists(folder.draft()))
        return fail(Code::unaccepted_edit, "{}: is left as it is, since design has unsaved edits of it", file.string());
    Report report;
    const auto scene = json::Document::read(show / file, report);
    if (!scene) return fail(Code::invalid, "{}", report.text());
    return folder.replace(show / file, project::with_groups_for_ids(scene->text(), groups));
}

}  // namespace limn::prep
