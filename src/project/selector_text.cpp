#include "project/selector_text.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/json.hpp"
#include "formats/json_outline.hpp"

namespace limn::project {
namespace {

/// `select` is the text of one selector.
std::string regrouped_selector(const std::string& select, const GroupsById& groups) {
    const json::Outline outline = json::Outline::of(select);
    const json::Outline* id = outline.find("id");
    if (id == nullptr) return select;
    const auto value = nlohmann::json::parse(select.substr(id->begin, id->end - id->begin), nullptr, false, true);
    const auto group = value.is_string() ? groups.find(value.get<std::string>()) : groups.end();
    if (group == groups.end()) return select;

    std::string changed = select;
    changed.replace(id->begin, id->end - id->begin, trimmed(json::line(group->second)));
    return changed.replace(id->key_begin, select.find('"', id->key_begin + 1) + 1 - id->key_begin, R"("group")");
}

}  // namespace

std::string with_groups_for_ids(std::string text, const GroupsById& groups) {
    if (!nlohmann::json::accept(text, true)) return text;
    // The last comes first, so that no edit moves one that is still to be made.
    std::map<std::size_t, std::size_t, std::greater<>> lengths_by_offset;
    for (const json::Outline root = json::Outline::of(text); const json::Outline& list : root.children) {
        if (list.key != "bindings" && list.key != "post") continue;
        for (const json::Outline& entry : list.children) {
            if (const json::Outline* select = entry.find("select"))
                lengths_by_offset[select->begin] = select->end - select->begin;
        }
    }
    for (const auto& [offset, length] : lengths_by_offset)
        text.replace(offset, length, regrouped_selector(text.substr(offset, length), groups));
    return text;
}

}  // namespace limn::project
