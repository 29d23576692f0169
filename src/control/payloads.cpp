#include "control/payloads.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "render/plan.hpp"
#include "warp/alignment_file.hpp"

namespace limn::control {
namespace {

using Json = nlohmann::json;

/// By the depth of each binding's lowest layer, and otherwise as in the scene.
std::vector<std::size_t> in_depth_order(const scene::Scene& scene) {
    std::vector<std::pair<std::int64_t, std::size_t>> depths;
    for (const scene::Binding& binding : scene.bindings) {
        std::int64_t lowest = INT64_MAX;
        for (const surface::Slice slice : binding.members) lowest = std::min(lowest, scene.pack->layers[slice].z);
        depths.emplace_back(lowest, depths.size());
    }
    std::ranges::sort(depths);
    std::vector<std::size_t> order(depths.size());
    std::ranges::transform(depths, order.begin(), [](const auto& entry) { return entry.second; });
    return order;
}

/// As the `on` of a cue.
Json trigger_json(const Control& control) {
    if (control.kind == Control::Kind::osc) return {{"osc", control.address}};
    if (control.kind == Control::Kind::dmx) return {{"dmx", control.number}, {"universe", control.channel}};
    return {{Control::kind_names[std::to_underlying(control.kind)], control.number}, {"channel", control.channel}};
}

}  // namespace

Json stamped(const engine::ChangeLog& changes, Json object, std::optional<std::int64_t> rev) {
    object["epoch"] = changes.epoch();
    object["rev"] = rev.value_or(changes.rev());
    return object;
}

Json change_payload(const engine::ChangeLog& changes, const engine::ChangeLog::Entry& entry) {
    return stamped(changes,
                   {{"ts_ms", entry.unix_ms},
                    {"actor", engine::actor_names[std::to_underlying(entry.actor)]},
                    {"facet", entry.facet},
                    {"summary", entry.summary}},
                   entry.rev);
}

Json problems_payload(const std::vector<Problem>& problems, const project::ShowFolder& folder) {
    constexpr Names<6> kind_names{"other", "syntax", "unknown_name", "wrong_value", "shader", "clip"};
    Json list = Json::array();
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::note) continue;
        const std::string& cause = problem.cause.empty() ? problem.text : problem.cause;
        list.push_back({{"severity", limn::name_of(problem.severity)},
                        {"kind", kind_names[std::to_underlying(problem.kind)]},
                        {"path", problem.path.empty() ? Json() : Json(problem.path)},
                        {"bindings", problem.bindings},
                        {"cause", replaced(cause, (folder.root() / "").string(), "")}});
    }
    return list;
}

Json load_payload(engine::Engine& engine, const engine::LoadReport& report) {
    return stamped(engine.edits().changes(),
                   {{"target", report.target},
                    {"ok", report.ok},
                    {"elapsed_ms", report.elapsed_ms},
                    {"message", report.ok ? Json() : Json(report.errors)},
                    {"problems", problems_payload(report.problems, engine.folder())},
                    {"probe", probe_payload(report.probe)},
                    {"actor", engine::actor_names[std::to_underlying(report.actor)]}},
                   report.rev);
}

Json probe_payload(const std::optional<engine::Probe>& probe) {
    constexpr Names<3> band_names{"green", "yellow", "red"};
    if (!probe || (probe->verdicts.empty() && probe->band() == engine::Probe::Band::green)) return nullptr;
    Json verdicts = Json::array();
    std::optional<std::string> thumbnail;
    for (const engine::Probe::Verdict& verdict : probe->verdicts) {
        if (!thumbnail) thumbnail = verdict.thumbnail_b64;
        verdicts.push_back({{"key", verdict.key},
                            {"label", verdict.label},
                            {"predicted_p95_ms", verdict.ms},
                            {"band", band_names[std::to_underlying(probe->band_of(verdict.ms))]},
                            {"thumbnail_b64", verdict.thumbnail_b64}});
    }
    return {{"compiled", true},
            {"predicted_p95_ms", probe->ms},
            {"band", band_names[std::to_underlying(probe->band())]},
            {"thumbnail_b64", thumbnail},
            {"verdicts", verdicts}};
}

Json masters_payload(const show::Show& show) {
    return json::in_single_precision({{"live", project::masters_json(show.leg(show::Side::live).knobs->masters)},
                                      {"design", project::masters_json(show.leg(show::Side::design).knobs->masters)},
                                      {"crossfade", show.settings().crossfade_s},
                                      {"dimmer", show.settings().dimmer},
                                      {"blackout", show.settings().is_blacked_out}});
}

Json deck_payload(engine::Engine& engine) {
    using Phase = show::Switcher::Phase;
    const Instant now = engine.show().now();
    const show::Switcher& switcher = engine.show().switcher();
    const Phase phase = switcher.phase(now);
    const auto& transition = switcher.transition();
    Json dark = Json::array();
    for (const state::DarkCause& cause : engine.dark())
        dark.push_back({{"reason", cause.reason}, {"message", cause.message}});
    return {{"promote", show::Switcher::phase_names[std::to_underlying(phase)]},
            {"mix", transition ? transition->fade.at(now) : 0.0},
            {"fade_ms", transition ? Json(in_ms(transition->fade.length)) : Json()},
            {"quantize", phase == Phase::pending && transition && transition->waits_for_bar ? Json("bar") : Json()},
            {"preview_source", show::side_names[std::to_underlying(engine.output().preview_source)]},
            {"two_leg", switcher.has_two_legs()},
            {"live_paused", engine.show().leg(show::Side::live).clock.is_paused()},
            {"flash_limit", engine::FlashLimitStatus::state_names[std::to_underlying(engine.flash_limit())]},
            {"dark", dark}};
}

Json transport_payload(const show::Show& show) {
    const auto of = [&, now = show.now()](show::Side side) {
        const show::Leg& leg = show.leg(side);
        const Transport transport = leg.clock.at(now);
        return Json{{"bpm", transport.bpm},
                    {"beats", transport.beats()},
                    {"seconds", transport.seconds},
                    {"paused", leg.clock.is_paused()},
                    {"length", leg.look ? leg.look->length_s : std::nullopt}};
    };
    return {{"live", of(show::Side::live)}, {"design", of(show::Side::design)}};
}

Json playlist_payload(const show::Show& show) {
    const show::PlaylistStatus status = show.playlist().status();
    const auto list = [](const std::vector<show::SkippedLook>& looks) {
        Json skipped = Json::array();
        for (const auto& [index, look, message] : looks)
            skipped.push_back({{"index", index}, {"look", look}, {"message", message}});
        return skipped;
    };
    Json scheduled;
    if (const auto& next = status.scheduled)
        scheduled = {{"look", next->look}, {"time", next->time}, {"in_s", next->in_s}};
    return {{"state", status.is_off ? "off" : show::PlaylistProgress::state_names[std::to_underlying(status.state)]},
            {"index", status.index},
            {"look", status.look},
            {"next", status.next},
            {"remaining_s", status.remaining_s},
            {"progress", status.progress},
            {"entries", status.entries},
            {"scheduled", scheduled},
            {"skipped", list(status.skipped)},
            {"skipped_schedule", list(status.skipped_schedule)}};
}

Json plan_payload(const show::DayPlan& plan, const show::TimeZone& zone, double unix_s, bool is_running) {
    Json events = Json::array();
    for (const show::PlanEvent& event : plan.events) {
        const bool has_look = !event.look.empty();
        events.push_back({{"time", zone.clock_text(event.at)},
                          {"in_s", static_cast<double>(event.at) - unix_s},
                          {"kind", show::PlanEvent::kind_names[std::to_underlying(event.kind)]},
                          {"look", has_look ? Json(event.look) : Json()},
                          {"length_s", has_look ? Json(event.length_s) : Json()},
                          {"note", event.note.empty() ? Json() : Json(event.note)}});
    }
    return {{"date", show::date_text(plan.day)}, {"is_running", is_running}, {"events", events}, {"notes", plan.notes}};
}

Json control_payload(const ControlEvent& event) {
    return {{"on", trigger_json(event.control)}, {"value", event.value()}};
}

Json learn_payload(const show::ControlLearner::Status& status) {
    Json offered = Json::array();
    for (const Control& control : status.offered) offered.push_back(trigger_json(control));
    return {{"serial", status.serial},
            {"waiting", status.is_waiting},
            {"offered", offered},
            {"learnt", status.learnt ? trigger_json(*status.learnt) : Json()},
            {"button", status.is_button}};
}

Json log_payload(const engine::LogLine& line) {
    return {{"level", line.level}, {"target", "limn"}, {"message", line.text}, {"ts_ms", line.unix_ms}};
}

Json picture_payload(const playout::EncodedPicture& picture) {
    return {{"encoding", picture.encoding == playout::EncodedPicture::Encoding::jpeg ? "jpeg" : "png"},
            {"width", picture.size.width},
            {"height", picture.size.height},
            {"data_b64", base64(picture.file)}};
}

Json audio_payload(const Audio& audio) {
    const Transport any_time;
    const Knobs neutral;
    const scene::Signals unscaled{any_time, audio, neutral};
    Json payload;
    for (std::size_t band = 0; band < band_count; ++band) {
        payload[fmt::format("band_{}", band_names[band])] = unscaled.level(band);
        payload[fmt::format("onset_{}", band_names[band])] = unscaled.envelope(band, scene::onset_decays_s[band]);
    }
    return json::in_single_precision(std::move(payload));
}

Json drivers_payload(const playout::Leg& leg, const scene::FrameValues& values) {
    Json rows = Json::array();
    const auto add_rows = [&](const scene::Binding& binding, const scene::BindingValues& now) {
        const auto overrides = leg.knobs->overrides.find(binding.id);
        for (const scene::Input& input : binding.effect->descriptor.inputs) {
            if (!input.is_scalar()) continue;
            rows.push_back(
                {{"binding_id", binding.id},
                 {"param_name", input.name},
                 {"source", binding.scalars[input.slot].label()},
                 {"value", now.scalars[input.slot]},
                 {"affects", binding.members.size()},
                 {"overridden", overrides != leg.knobs->overrides.end() && overrides->second.contains(input.name)}});
        }
        if (binding.opacity.is_constant()) return;
        rows.push_back({{"binding_id", binding.id},
                        {"param_name", Knobs::opacity},
                        {"source", binding.opacity.label()},
                        {"value", now.opacity},
                        {"affects", binding.members.size()},
                        {"overridden", false}});
    };
    if (leg.plan) {
        const scene::Scene& scene = *leg.plan->scene;
        for (const std::size_t index : in_depth_order(scene)) add_rows(scene.bindings[index], values.bindings[index]);
        for (std::size_t index = 0; index < scene.post.size(); ++index) add_rows(scene.post[index], values.post[index]);
    }
    return {{"drivers", rows}};
}

Json counts_payload(const playout::Leg& leg) {
    std::size_t passes = 0;
    for (std::size_t i = 0; leg.plan && i < leg.plan->scene->bindings.size(); ++i)
        passes += leg.plan->scene->bindings[i].members.size();
    return {{"mask_slice_count", passes},
            {"pipeline_count", leg.plan ? leg.plan->pipeline_count : 0},
            {"pass_count", passes + 1}};
}

}  // namespace limn::control
