#include "project/cue_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "scene/value_json.hpp"
#include "show/show.hpp"

namespace limn::project {
namespace {

using show::Cue;
using show::CueList;
using show::KnobAction;
using show::PlaylistAction;

/// The index of the one key of these that is set.
std::optional<std::size_t> only_one_of(const json::Node& node, std::span<const std::string_view> keys,
                                       std::string_view what) {
    const auto is_set = [&](std::string_view key) { return node[key].is_set(); };
    if (std::ranges::count_if(keys, is_set) == 1) return std::ranges::find_if(keys, is_set) - keys.begin();
    node.expected(what);
    return std::nullopt;
}

KnobAction read_knob_action(const json::Node& node, KnobAction::Kind kind) {
    node.expect_object({"on", "master", "slider", "binding", "param", "value", "range", "toggle", "leg"});
    KnobAction knob{.kind = kind};
    if (kind == KnobAction::Kind::master) {
        knob.name = show::master_names[node["master"].choice<std::size_t>("master", show::master_names).value_or(0)];
    } else {
        knob.name = node[kind == KnobAction::Kind::slider ? "slider" : "param"].string();
        knob.binding = node["binding"].string("");
    }
    if (node["leg"].is_set()) knob.side = node["leg"].choice<show::Side>("leg", show::side_names).value_or(knob.side);
    if (const json::Node value = node["value"]; value.is_set()) knob.value = value.number_or_bool();
    if (node["range"].is_set()) std::ranges::copy(node["range"].numbers(2), knob.range.begin());
    knob.toggles = node["toggle"].boolean(false);
    if (knob.toggles && knob.value) node.error(R"(has both "value" and "toggle"; keep one)");
    return knob;
}

Control read_dmx_trigger(const json::Node& on) {
    on.expect_object({"dmx", "universe", "fine", "levels"});
    Control control = scene::read_dmx_control(on["dmx"], on["universe"], on["fine"]);
    const json::Node levels = on["levels"];
    if (!levels.is_set()) return control;
    if (levels.is_array() && levels.items().size() == 2) {
        const int low = levels.items().front().integer_in(0, 255);
        control.levels = {low, levels.items().back().integer_in(low, 255)};
    } else {
        levels.expected("[lowest, highest], each from 0 to 255");
    }
    return control;
}

Cue read_cue(const json::Node& node) {
    constexpr Names<5> actions{"master", "slider", "binding", "look", "playlist"};
    Cue cue{.control = read_trigger(node["on"])};
    const auto action =
        only_one_of(node, actions, R"(exactly one of "look", "playlist", "master", "slider" and "binding")");
    if (!action) return cue;
    if (actions[*action] == "look") {
        node.expect_object({"on", "look", "fade", "quantize", "rewind", "bars", "minutes", "seconds"});
        cue.action = read_look_request(node);
    } else if (actions[*action] == "playlist") {
        node.expect_object({"on", "playlist"});
        cue.action = node["playlist"]
                         .choice<PlaylistAction>("playlist action", show::playlist_action_names)
                         .value_or(PlaylistAction::next);
    } else {
        cue.action = read_knob_action(node, static_cast<KnobAction::Kind>(*action));
    }
    return cue;
}

}  // namespace

Control read_trigger(const json::Node& on) {
    const auto& kinds = Control::kind_names;
    const auto kind = only_one_of(
        on, kinds,
        R"(one of {"note": 60}, {"cc": 7}, {"program": 0}, {"dmx": 1, "universe": 1} and {"osc": "/address"})");
    if (!kind) return {};
    if (static_cast<Control::Kind>(*kind) == Control::Kind::dmx) return read_dmx_trigger(on);
    on.expect_object({"note", "cc", "program", "osc", "channel"});
    return scene::read_control(static_cast<Control::Kind>(*kind), on[kinds[*kind]], on["channel"]);
}

std::optional<CueList> parse_cue_file(std::string_view text, const Path& origin, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::parse(text, origin, report);
    if (!document || !document->root().expect_object({"version", "cues"})) return std::nullopt;
    if (document->root()["version"].is_set()) document->root()["version"].expect_version_1();
    CueList list = read_cue_list(document->root()["cues"]);
    return report.error_count() == errors_before ? std::optional(std::move(list)) : std::nullopt;
}

std::optional<CueList> read_cue_file(const Path& file, Report& report) {
    if (!path_exists(file)) return CueList{};
    const Result<std::string> text = read_text(file, limits::json_bytes);
    if (text) return parse_cue_file(*text, file, report);
    report.error(text.error().message);
    return std::nullopt;
}

CueList read_cue_list(const json::Node& list) {
    CueList cues;
    if (!list.is_array()) list.expected("a list of cues");
    cues.text = json::line(list.raw());
    for (const json::Node& node : list.items(limits::cues)) cues.cues.push_back(read_cue(node));
    if (const std::size_t count = cues.looks().size(); count > limits::cue_looks)
        list.error(fmt::format("start {} different looks, over the limit of {}", count, limits::cue_looks));
    return cues;
}

std::string cue_file_text(const CueList& list) {
    return json::pretty({{"version", 1}, {"cues", nlohmann::json::parse(list.text)}});
}

}  // namespace limn::project
