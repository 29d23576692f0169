#include "scene/selector.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "scene/value_json.hpp"

namespace limn::scene {
namespace {

using surface::Pack;
using surface::Slice;

enum class PickMode : std::uint8_t { random_each, random_static };
constexpr Names<2> pick_mode_names{"random_each", "random_static"};

std::vector<Slice> with_id(const json::Node& node, const Pack& pack) {
    if (const auto slice = pack.find_layer(node.string())) return {*slice};
    node.unknown("layer id", node.string(), pack.layer_ids());
    return {};
}

std::vector<Slice> with_tag(const json::Node& node, const Pack& pack) {
    const std::string tag = node.string();
    std::vector<Slice> members;
    for (Slice slice = 0; slice < pack.layers.size(); ++slice) {
        const surface::Layer& layer = pack.layers[slice];
        if (std::ranges::contains(layer.tags, tag)) {
            members.push_back(slice);
        } else if (const auto slip =
                       std::ranges::find(layer.tags, in_lower_case(tag),
                                         [](const std::string& own) { return in_lower_case(trimmed(own)); });
                   slip != layer.tags.end()) {
            node.warning(fmt::format("leaves out {}, whose tag is spelt {}", quote(layer.id), quote(*slip)));
        }
    }
    if (members.empty()) {
        std::set<std::string_view> tags;
        for (const surface::Layer& layer : pack.layers) tags.insert(layer.tags.begin(), layer.tags.end());
        node.unknown("tag", tag, std::vector(tags.begin(), tags.end()));
    }
    return members;
}

std::vector<Slice> in_group(const json::Node& node, const std::vector<surface::Group>& groups) {
    std::vector<std::string_view> ids(groups.size());
    std::ranges::transform(groups, ids.begin(), &surface::Group::id);
    const auto index = node.choice<std::size_t>("group", ids);
    if (!index) return {};
    const std::set<Slice> members(groups[*index].members.begin(), groups[*index].members.end());
    return {members.begin(), members.end()};
}

std::vector<Slice> all_of(const json::Node& node, const Pack& pack) {
    if (!node.boolean()) node.expected("true");
    std::vector<Slice> members(pack.layers.size());
    std::ranges::iota(members, 0);
    return members;
}

}  // namespace

void check_selector_shape(const json::Node& select) {
    select.expect_object({"all", "id", "tag", "group", "pick"});
    if (select["all"].is_set() && !select["all"].is_bool()) select["all"].expected("true");
    for (const std::string_view key : {"id", "tag", "group"}) {
        if (select[key].is_set() && !select[key].is_string()) select[key].expected("a string");
    }
    const json::Node pick = select["pick"];
    if (!pick.is_set() || !pick.expect_object({"mode", "rate"})) return;
    const auto mode = pick["mode"].choice<PickMode>("pick mode", pick_mode_names);
    if (mode == PickMode::random_each && !pick["rate"].is_set()) {
        pick.error(R"(random_each needs a "rate", such as {"driver": "clock.bars", "n": 4})");
    }
    if (mode == PickMode::random_static && pick["rate"].is_set()) {
        pick["rate"].error("random_static picks once and takes no rate; remove it, or use random_each");
    }
}

std::vector<Slice> read_members(const json::Node& select, const Pack& pack, const std::vector<surface::Group>& groups) {
    constexpr Names<4> keys{"all", "id", "tag", "group"};
    if (std::ranges::count_if(keys, [&](std::string_view key) { return select[key].is_set(); }) != 1) {
        select.expected(R"(exactly one of "all", "id", "tag" and "group")");
        return {};
    }
    if (select["id"].is_set()) return with_id(select["id"], pack);
    if (select["tag"].is_set()) return with_tag(select["tag"], pack);
    if (select["group"].is_set()) return in_group(select["group"], groups);
    return all_of(select["all"], pack);
}

std::optional<Pick> read_pick(const json::Node& select, const std::vector<Slice>& members, const Pack& pack) {
    if (!select["pick"].is_set()) return std::nullopt;
    Pick pick{.by_depth = std::vector<std::uint32_t>(members.size())};
    std::ranges::iota(pick.by_depth, 0);
    std::ranges::sort(pick.by_depth, {},
                      [&](std::uint32_t index) { return std::pair(pack.layers[members[index]].z, index); });
    if (const json::Node rate = select["pick"]["rate"]; rate.is_set()) {
        pick.rate = read_scalar(rate, 0);
        if (!pick.rate->is_cyclic() || pick.rate->source == Source::integrate) {
            rate.expected("a clock.bars, clock.beats or clock.phase driver");
        }
        for (const std::string_view name : {"curve", "scale", "clamp"}) {
            if (rate[name].is_set()) rate[name].warning("is ignored, since a pick only counts its driver's cycles");
        }
    }
    return pick;
}

}  // namespace limn::scene
