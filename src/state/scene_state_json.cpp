#include "state/scene_state_json.hpp"

#include <nlohmann/json.hpp>

#include "project/cue_file.hpp"
#include "project/playlist_file.hpp"
#include "project/session_file.hpp"

namespace limn::state {
namespace {

using Json = nlohmann::json;
using FindLook = std::function<show::LookPtr(const std::string&)>;
using show::PlaylistProgress;

std::optional<std::int64_t> optional_integer(const json::Node& node) {
    return node.is_set() ? std::optional(node.integer()) : std::nullopt;
}

/// Seconds since 1970. A damaged one is kept within what sums and calendars can hold.
std::optional<std::int64_t> optional_time(const json::Node& node) {
    constexpr std::int64_t max_s = std::int64_t{1} << 38;
    return optional_integer(node).transform([&](std::int64_t seconds) { return std::clamp(seconds, -max_s, max_s); });
}

/// Instants are stored in microseconds, which any reader of JSON holds exactly.
Json instant_json(std::optional<Instant> instant) {
    return instant.transform([](Instant at) { return at / std::chrono::microseconds(1); });
}

std::optional<Instant> read_instant(const json::Node& node) {
    constexpr std::int64_t max_us = std::int64_t{1} << 53;
    return optional_integer(node).transform(
        [&](std::int64_t us) { return Instant(std::chrono::microseconds(std::clamp(us, -max_us, max_us))); });
}

Json looks_json(const show::FrozenLooks& looks) {
    Json object = Json::object();
    for (const auto& [name, look] : looks)
        object[name] = look ? Json((*look)->id) : Json{{"error", look.error().message}};
    return object;
}

show::FrozenLooks read_looks(const json::Node& node, const FindLook& find_look) {
    show::FrozenLooks looks;
    for (const auto& [name, id] : node.members()) {
        if (id.is_object()) {
            looks[name] = fail(Code::invalid, "{}", id["error"].string());
        } else if (show::LookPtr look = find_look(id.string())) {
            looks[name] = std::move(look);
        }
    }
    return looks;
}

Json clock_json(const show::SavedClock& clock) {
    return {{"seconds", clock.time.seconds},
            {"bpm", clock.time.bpm},
            {"beat_offset", clock.time.beat_offset},
            {"scene_bpm", clock.scene_bpm},
            {"paused", clock.is_paused}};
}

show::SavedClock read_clock(const json::Node& node) {
    return {{node["seconds"].number(), std::max(node["bpm"].number(), 1.0), node["beat_offset"].number()},
            node["scene_bpm"].number(),
            node["paused"].boolean(false)};
}

Json playlist_json(const PlaylistProgress& progress) {
    Json object{{"state", PlaylistProgress::state_names[std::to_underlying(progress.state)]}};
    if (!progress.armed) return object;
    object.update({{"text", progress.armed->playlist.text},
                   {"looks", looks_json(progress.armed->looks)},
                   {"step", progress.step},
                   {"seed", progress.seed},
                   {"done", progress.done},
                   {"from_flag", progress.is_from_flag},
                   {"evening", progress.evening},
                   {"overridden", progress.overridden},
                   {"closed_at", progress.closed_at},
                   {"schedule_done_to", progress.schedule_done_to}});
    if (const auto& current = progress.current) {
        object["current"] = {{"look", current->look},
                             {"index", current->index},
                             {"unit", show::Length::unit_names[std::to_underlying(current->length.unit)]},
                             {"length", current->length.amount},
                             {"piece", current->piece},
                             {"scheduled_at", current->scheduled_at},
                             {"precedes_step", current->precedes_step}};
    }
    return object;
}

PlaylistProgress read_playlist_progress(const json::Node& node, const FindLook& find_look) {
    using State = PlaylistProgress::State;
    const State state = node["state"].choice<State>("state", PlaylistProgress::state_names).value_or(State::stopped);
    if (state == State::stopped) return {};
    Report ignored;
    auto playlist = project::parse_playlist(node["text"].string(), "the playlist", ignored);
    if (!playlist || playlist->is_empty()) {
        node["text"].error("is no playlist");
        return {};
    }
    const int last_index = static_cast<int>(playlist->entries.size()) - 1;
    PlaylistProgress progress{
        .state = state,
        .armed = std::make_shared<show::ArmedPlaylist>(*std::move(playlist), read_looks(node["looks"], find_look)),
        .step = static_cast<std::uint64_t>(std::max<std::int64_t>(node["step"].integer(), 0)),
        .seed = static_cast<std::uint32_t>(node["seed"].integer()),
        .done = node["done"].number_in(0, 1),
        .is_from_flag = node["from_flag"].boolean(),
        .evening = optional_integer(node["evening"]),
        .overridden = optional_integer(node["overridden"]),
        .closed_at = optional_time(node["closed_at"]),
        .schedule_done_to = optional_time(node["schedule_done_to"])};
    if (const json::Node current = node["current"]; current.is_set()) {
        using Unit = show::Length::Unit;
        progress.current = {
            .look = current["look"].string(),
            .length = {current["unit"].choice<Unit>("unit", show::Length::unit_names).value_or(Unit::seconds),
                       std::max(current["length"].number_in(0, 1e9), 1e-3)},
            .piece = current["piece"].string(""),
            .scheduled_at = optional_time(current["scheduled_at"]),
            .precedes_step = current["precedes_step"].boolean(false)};
        if (current["index"].is_set() && last_index >= 0)
            progress.current->index = current["index"].integer_in(0, last_index);
    }
    return progress;
}

Json controls_json(const ControlStates& controls) {
    Json list = Json::array();
    for (const auto& [control, state] : controls.all()) {
        list.push_back({{"kind", Control::kind_names[std::to_underlying(control.kind)]},
                        {"address", control.address},
                        {"number", control.number},
                        {"channel", control.channel},
                        {"values", state.values},
                        {"heard", instant_json(state.heard)},
                        {"pressed", instant_json(state.pressed)},
                        {"released", instant_json(state.released)},
                        {"pressed_with", state.pressed_with}});
    }
    return list;
}

Json dmx_json(const ControlStates& controls) {
    Json list = Json::array();
    for (const auto& [universe, levels] : controls.universes())
        list.push_back({{"universe", universe}, {"levels", base64(std::string(levels.begin(), levels.end()))}});
    return list;
}

/// A control can send a number that is not finite, or is past what Node::number takes.
std::optional<double> any_number(const json::Node& node) {
    return node.is_number() ? std::optional(node.raw().get<double>()) : std::nullopt;
}

ControlStates read_controls(const json::Node& list, const json::Node& dmx) {
    ControlStates controls;
    for (const json::Node& node : dmx.items()) {
        DmxLevels levels{};
        std::ranges::copy(from_base64(node["levels"].string()).substr(0, levels.size()), levels.begin());
        controls.restore(static_cast<int>(node["universe"].integer()), levels);
    }
    for (const json::Node& node : list.items()) {
        ControlStates::State state{.heard = read_instant(node["heard"]).value_or(Instant{}),
                                   .pressed = read_instant(node["pressed"]),
                                   .released = read_instant(node["released"]),
                                   .pressed_with = any_number(node["pressed_with"]).value_or(0)};
        for (const json::Node& value : node["values"].items()) state.values.push_back(any_number(value));
        controls.restore(
            {.kind = node["kind"].choice<Control::Kind>("kind", Control::kind_names).value_or(Control::Kind::osc),
             .address = node["address"].string(),
             .number = static_cast<int>(node["number"].integer()),
             .channel = static_cast<int>(node["channel"].integer())},
            std::move(state));
    }
    return controls;
}

}  // namespace

std::vector<show::LookPtr> looks_of(const show::Snapshot& snapshot) {
    std::vector<show::LookPtr> looks;
    const auto add = [&](const show::FrozenLooks& armed) {
        for (const auto& [name, look] : armed) {
            if (look) looks.push_back(*look);
        }
    };
    looks.reserve(snapshot.points.size());
    for (const show::RestartPoint& point : snapshot.points) looks.push_back(point.look);
    add(snapshot.cues.looks);
    if (snapshot.playlist.armed) add(snapshot.playlist.armed->looks);
    return looks;
}

Json scene_state_json(const SceneState& state, std::int64_t run) {
    const show::Snapshot& show = state.show;
    Json points = Json::array();
    for (const show::RestartPoint& point : show.points)
        points.push_back({{"look", point.look->id}, {"knobs", project::knobs_json(point.knobs)}});
    std::set<std::string> objects;
    for (const show::LookPtr& look : looks_of(show)) objects.insert_range(FrozenLook::of(look).object_names());
    return {{"points", points},
            {"standing", show::standing_names[std::to_underlying(show.standing)]},
            {"is_saved_look", show.is_saved_look},
            {"clocks",
             {{"run", run},
              {"at", instant_json(show.taken_at)},
              {"live", clock_json(show.live_clock)},
              {"design", clock_json(show.design_clock)}}},
            {"playlist", playlist_json(show.playlist)},
            {"cues", {{"list", Json::parse(show.cues.list.text)}, {"looks", looks_json(show.cues.looks)}}},
            {"controls", controls_json(show.controls)},
            {"dmx", dmx_json(show.controls)},
            {"scene_file", {{"seen", state.file.seen}, {"accepted", state.file.accepted}, {"left", state.file.left}}},
            {"draft_by_agent", state.is_draft_by_agent},
            {"unadopted", state.unadopted},
            {"objects", objects}};
}

SceneState read_scene_state(const json::Node& node, std::int64_t run, const FindLook& find_look) {
    const json::Node file = node["scene_file"];
    const json::Node clocks = node["clocks"];
    SceneState state{
        .show = {.standing = node["standing"]
                                 .choice<show::Standing>("standing", show::standing_names)
                                 .value_or(show::Standing::proven),
                 .is_saved_look = node["is_saved_look"].boolean(),
                 .taken_at = clocks["run"].integer() == run ? read_instant(clocks["at"]) : std::nullopt,
                 .live_clock = read_clock(clocks["live"]),
                 .design_clock = read_clock(clocks["design"]),
                 .playlist = read_playlist_progress(node["playlist"], find_look),
                 .cues = {project::read_cue_list(node["cues"]["list"]), read_looks(node["cues"]["looks"], find_look)},
                 .controls = read_controls(node["controls"], node["dmx"])},
        .file = {file["seen"].integer(), file["accepted"].integer(), file["left"].integer()},
        .is_draft_by_agent = node["draft_by_agent"].boolean()};
    for (const json::Node& hash : node["unadopted"].items()) state.unadopted.push_back(hash.integer());
    for (const json::Node& point : node["points"].items()) {
        if (show::LookPtr look = find_look(point["look"].string())) {
            state.show.points.push_back({std::move(look), project::read_knobs(point["knobs"])});
        } else if (state.show.points.empty()) {
            state.is_live_look_lost = true;
            state.show.standing = show::Standing::proven;
        }
    }
    return state;
}

}  // namespace limn::state
