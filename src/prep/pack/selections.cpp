#include "prep/pack/breakage.hpp"

#include "base/text.hpp"

namespace limn::prep {
namespace {

/// A selector's key, and its value.
using Selectable = std::pair<std::string, std::string>;

std::set<Selectable> selectable_in(const Draft& draft) {
    std::set<Selectable> all;
    for (const Region& region : draft.regions) {
        all.emplace("id", region.id);
        for (const std::string& tag : region.tags) all.emplace("tag", tag);
    }
    for (const nlohmann::json& group : draft.manifest.value("groups", nlohmann::json()))
        all.emplace("group", group.value("id", ""));
    for (const auto& [name, members] : draft.identity.groups) all.emplace("group", name);
    return all;
}

}  // namespace

std::vector<std::string> breaks_in_scene(const json::Node& scene, const Draft& before, const Draft& after) {
    std::set<Selectable> gone = selectable_in(before);
    for (const Selectable& kept : selectable_in(after)) gone.erase(kept);
    std::vector<std::string> lines;
    for (const char* list : {"bindings", "post"}) {
        for (const json::Node& entry : scene[list].items()) {
            for (const auto& [key, value] : entry["select"].members()) {
                if (value.is_string() && gone.contains({key, value.string()}))
                    lines.push_back(fmt::format("{} selects the {} {}, which is gone", quote(entry["id"].string("")),
                                                key, quote(value.string())));
            }
        }
    }
    return lines;
}

std::vector<std::string> breaks_in_show(const Path& show, const Path& pack, const Draft& before, const Draft& after) {
    std::vector<Path> files = entries_of(show);
    files.append_range(entries_of(show / "looks"));
    std::vector<std::string> lines;
    for (const Path& file : files) {
        // Whatever else is wrong with them is for `limn check` to say.
        Report ignored;
        std::error_code is_missing;
        const auto scene = file.extension() == ".json" ? json::Document::read(file, ignored) : std::nullopt;
        if (!scene || !scene->root()["pack"].is_string()) continue;
        if (!std::filesystem::equivalent(show / scene->root()["pack"].string(), pack, is_missing)) continue;
        for (const std::string& line : breaks_in_scene(scene->root(), before, after))
            lines.push_back(fmt::format("{}: {}", file.lexically_relative(show).string(), line));
    }
    return lines;
}

}  // namespace limn::prep
