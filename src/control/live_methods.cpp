#include <algorithm>

#include "control/methods.hpp"
#include "control/payloads.hpp"

namespace limn::control::live {
namespace {

using show::Side;
using Json = nlohmann::json;

Result<> set_override(const Call& call, Side side) {
    const std::string binding = call.params["binding"].string();
    const std::string input = call.params["param"].string();
    const auto value =
        call.params["value"].is_set() ? std::optional(call.params["value"].number_or_bool()) : std::nullopt;
    LIMN_TRY(call.check());
    LIMN_TRY(call.engine.show().set_override(side, binding, input, value));
    return call.answer(json::in_single_precision(
        {{"ok", true}, {"binding", binding}, {"param", input}, {"value", value}, {"leg", name_of(side)}}));
}

}  // namespace

Result<> get_thresholds(const Call& call) {
    const project::Thresholds thresholds = call.engine.thresholds();
    return call.answer(json::in_single_precision({{"a_ms", thresholds.a_ms}, {"b_ms", thresholds.b_ms}}));
}

Result<> set_thresholds(const Call& call) {
    const auto thresholds = project::Thresholds::from(call.params);
    LIMN_TRY(call.check());
    call.engine.set_thresholds(thresholds);
    return get_thresholds(call);
}

Result<> promote(const Call& call) {
    // This is some years, which a count of nanoseconds still holds.
    constexpr double max_fade_ms = 1e11;
    show::Show& show = call.engine.show();
    const double fade_ms = call.params["fade_ms"].number(1000 * show.settings().crossfade_s);
    if (fade_ms < 0) call.params["fade_ms"].expected("0 or more");
    const show::Quantize quantize = call.quantize(show::Quantize::bar);
    LIMN_TRY(call.check());
    LIMN_TRY(call.engine.edits().promote(from_seconds(std::min(fade_ms, max_fade_ms) / 1000), quantize));
    const bool is_pending = show.switcher().phase(show.now()) == show::Switcher::Phase::pending;
    return call.answer(
        json::in_single_precision({{"ok", true}, {"state", is_pending ? "pending" : "ramping"}, {"fade_ms", fade_ms}}));
}

Result<> pull(const Call& call) {
    LIMN_TRY(call.engine.edits().pull(call.peer.actor));
    return call.answer(stamped(call.engine.edits().changes(), {{"ok", true}}));
}

Result<> set_preview_source(const Call& call) {
    const auto source = call.params["source"].choice<Side>("source", show::side_names).value_or(Side::design);
    LIMN_TRY(call.check());
    call.engine.set_preview_source(source);
    return call.answer({{"ok", true}, {"source", name_of(source)}});
}

Result<> set_param(const Call& call) {
    const Side side = call.leg();
    if (call.params["binding"].is_set() || call.params["param"].is_set()) return set_override(call, side);
    const std::string name = call.params["name"].string();
    const double value = call.params["value"].number_or_bool();
    LIMN_TRY(call.check());
    LIMN_TRY(call.engine.show().set_slider(side, name, value));
    return call.answer(
        json::in_single_precision({{"ok", true}, {"name", name}, {"value", value}, {"leg", name_of(side)}}));
}

Result<> list_params(const Call& call) {
    const Side side = call.leg();
    LIMN_TRY(call.check());
    const Knobs& knobs = *call.engine.show().leg(side).knobs;
    return call.answer(json::in_single_precision(
        {{"sliders", knobs.sliders}, {"overrides", knobs.overrides}, {"leg", name_of(side)}}));
}

Result<> set_master(const Call& call) {
    const auto& names = show::master_names;
    const std::string typed = call.params["name"].string();
    const std::string name = typed == "audio_listen" ? "audioListen" : typed;
    if (call.params["name"].is_string() && !std::ranges::contains(names, name))
        call.params["name"].unknown("master", name, names);
    const double value = name == "blackout" ? call.params["value"].number_or_bool() : call.params["value"].number();
    const bool is_of_a_leg = std::ranges::contains(master_specs, name, &MasterSpec::name);
    const Side side = is_of_a_leg ? call.leg() : Side::live;
    LIMN_TRY(call.check());

    Json result{{"ok", true}, {"name", typed}, {"value", call.engine.show().set_master(side, name, value)}};
    if (is_of_a_leg) result["leg"] = name_of(side);
    return call.answer(json::in_single_precision(result));
}

Result<> list_masters(const Call& call) {
    return call.answer(masters_payload(call.engine.show()));
}

Result<> set_transport(const Call& call) {
    const auto bpm = call.params["bpm"].is_set() ? std::optional(call.params["bpm"].number()) : std::nullopt;
    const bool resync = call.params["resync"].boolean(false);
    const bool sync = call.params["sync"].boolean(false);
    constexpr double max_seek_s = 24 * 3600;
    const json::Node seek = call.params["seek"];
    const double seek_s = seek.is_set() ? seek.number_in(0, max_seek_s) : 0;
    const bool is_paused = call.params["paused"].boolean(false);
    const auto sides = call.params["leg"].is_set() ? std::vector{call.leg()} : std::vector{Side::live, Side::design};
    LIMN_TRY(call.check());

    show::Show& show = call.engine.show();
    if (bpm) show.set_tempo(sides, *bpm);
    if (resync) show.resync(sides, call.engine.options().latency);
    if (sync) show.sync_design();
    if (call.params["paused"].is_set()) show.set_paused(sides, is_paused);
    if (seek.is_set()) show.seek(sides, seek_s);
    Json result = transport_payload(show);
    result["ok"] = true;
    return call.answer(result);
}

Result<> save_session(const Call& call) {
    call.engine.save_session([reply = call.reply, path = call.engine.folder().session()](const Result<>& saved) {
        reply(saved.transform([&] { return Json{{"ok", true}, {"path", path}}; }));
    });
    return {};
}

}  // namespace limn::control::live
