#include "surface/identity.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/text.hpp"

namespace limn::surface {

std::optional<Identity> Identity::read(const Path& file, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document) return std::nullopt;
    Identity identity = from(document->root());
    return report.error_count() == errors_before ? std::optional(std::move(identity)) : std::nullopt;
}

Identity Identity::from(const json::Node& node) {
    node.expect_object({"version", "groups", "labels"});
    if (node["version"].is_set()) node["version"].expect_version_1();
    Identity identity;
    for (const auto& [id, members] : node["groups"].members()) {
        std::vector<std::string>& group = identity.groups[id];
        for (const json::Node& member : members.items()) group.push_back(member.string());
    }
    for (const auto& [id, label] : node["labels"].members()) identity.labels[id] = label.string();
    return identity;
}

nlohmann::json Identity::to_json() const {
    return {{"version", 1}, {"groups", groups}, {"labels", labels}};
}

std::string Identity::text() const {
    return json::pretty(to_json());
}

Identity Identity::changed(const json::Node& change, const Pack& pack) const {
    if (!change["groups"].is_set() && !change["labels"].is_set()) change.expected(R"("groups", "labels" or both)");
    const std::vector<std::string_view> ids = pack.layer_ids();
    Identity identity = *this;
    for (const auto& [id, members] : change["groups"].members()) {
        if (trimmed(id).empty()) members.error("a group needs a name");
        identity.groups.erase(id);
        for (const json::Node& member : members.items()) {
            if (const auto slice = member.choice<Slice>("layer id", ids)) identity.groups[id].emplace_back(ids[*slice]);
        }
    }
    for (const auto& [id, label] : change["labels"].members()) {
        const bool was_labelled = identity.labels.erase(id) > 0;
        if (!was_labelled && !pack.find_layer(id)) label.unknown("layer id", id, ids);
        if (const std::string text = label.string(""); !trimmed(text).empty()) identity.labels[id] = text;
    }
    return identity;
}

std::vector<Group> Identity::merged_groups(const Pack& pack) const {
    std::vector<Group> merged = pack.groups;
    for (const auto& [id, members] : groups) {
        Group group{.id = id};
        for (const std::string& member : members) {
            if (const auto slice = pack.find_layer(member)) group.members.push_back(*slice);
        }
        const auto same = std::ranges::find(merged, id, &Group::id);
        (same != merged.end() ? *same : merged.emplace_back()) = std::move(group);
    }
    return merged;
}

std::optional<std::string> Identity::label_of(const Layer& layer) const {
    const auto found = labels.find(layer.id);
    return found != labels.end() ? found->second : layer.label;
}

void Identity::warn_of_lost_layers(const Path& file, const Pack& pack, Report& report) const {
    const auto check = [&](std::string_view place, const std::string& id) {
        if (!pack.find_layer(id))
            report.warning(
                fmt::format("{}: {}: unknown layer id {}; it is passed over", file.string(), place, quote(id)));
    };
    for (const auto& [group, members] : groups) {
        for (const std::string& id : members) check("groups." + printable(group), id);
    }
    for (const auto& [id, label] : labels) check("labels", id);
}

}  // namespace limn::surface
