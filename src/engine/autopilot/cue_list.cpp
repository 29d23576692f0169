#include "engine/autopilot/cue_list.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/limits.hpp"
#include "engine/desk/show_state.hpp"
#include "scene/value_json.hpp"

namespace limn::engine {
namespace {

/// The index of the one key of these that is set.
std::optional<std::size_t> only_one_of(const json::Node& node, std::span<const std::string_view> keys,
                                       std::string_view what) {
    const auto is_set = [&](std::string_view key) { return node[key].is_set(); };
    if (std::ranges::count_if(keys, is_set) == 1) return std::ranges::find_if(keys, is_set) - keys.begin();
    node.expected(what);
    return std::nullopt;
}

KnobTurn read_turn(const json::Node& node, KnobTurn::Kind kind) {
    node.expect_object({"on", "master", "slider", "binding", "param", "value", "range", "leg"});
    KnobTurn turn{.kind = kind};
    if (kind == KnobTurn::Kind::master) {
        turn.name = master_names[node["master"].choice<std::size_t>("master", master_names).value_or(0)];
    } else {
        turn.name = node[kind == KnobTurn::Kind::slider ? "slider" : "param"].string();
        turn.binding = node["binding"].string("");
    }
    if (node["leg"].is_set()) turn.side = node["leg"].choice<Side>("leg", side_names).value_or(turn.side);
    if (const json::Node value = node["value"]; value.is_set())
        turn.value = value.is_bool() ? static_cast<double>(value.boolean()) : value.number();
    if (node["range"].is_set()) std::ranges::copy(node["range"].numbers(2), turn.range.begin());
    return turn;
}

Cue read_rule(const json::Node& node) {
    constexpr Names<5> actions{"master", "slider", "binding", "look", "playlist"};
    Cue rule{.control = read_trigger(node["on"])};
    const auto action =
        only_one_of(node, actions, R"(exactly one of "look", "playlist", "master", "slider" and "binding")");
    if (!action) return rule;
    if (actions[*action] == "look") {
        node.expect_object({"on", "look", "fade", "quantize", "rewind", "bars", "minutes"});
        rule.action = LookRequest::from(node);
    } else if (actions[*action] == "playlist") {
        node.expect_object({"on", "playlist"});
        rule.action =
            node["playlist"].choice<PlaylistVerb>("playlist action", playlist_verbs).value_or(PlaylistVerb::next);
    } else {
        rule.action = read_turn(node, static_cast<KnobTurn::Kind>(*action));
    }
    return rule;
}

}  // namespace

Control read_trigger(const json::Node& on) {
    constexpr Names<3> kinds{"note", "cc", "osc"};
    const auto kind = only_one_of(on, kinds, R"(one of {"note": 60}, {"cc": 7} and {"osc": "/address"})");
    if (!kind) return {};
    on.expect_object({"note", "cc", "osc", "channel"});
    return scene::read_control(static_cast<Control::Kind>(*kind), on[kinds[*kind]], on["channel"]);
}

std::optional<CueList> CueList::read(const Path& file, Report& report) {
    if (!path_exists(file)) return CueList{};
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document || !document->root().expect_object({"version", "cues"})) return std::nullopt;
    if (document->root()["version"].is_set()) document->root()["version"].expect_version_1();
    CueList list = from(document->root()["cues"]);
    return report.error_count() == errors_before ? std::optional(std::move(list)) : std::nullopt;
}

CueList CueList::from(const json::Node& list) {
    CueList cues;
    if (!list.is_array()) list.expected("a list of cues");
    cues.json = json::line(list.raw());
    for (const json::Node& node : list.items(limits::cues)) cues.rules.push_back(read_rule(node));
    if (const std::size_t count = cues.looks().size(); count > limits::cue_looks)
        list.error(fmt::format("start {} different looks, over the limit of {}", count, limits::cue_looks));
    return cues;
}

std::vector<std::string> CueList::looks() const {
    std::set<std::string> names;
    for (const Cue& rule : rules) {
        if (const auto* call = std::get_if<LookRequest>(&rule.action)) names.insert(call->look);
    }
    return {names.begin(), names.end()};
}

}  // namespace limn::engine
