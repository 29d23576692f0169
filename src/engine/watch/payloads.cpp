#include "engine/watch/payloads.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "render/plan.hpp"
#include "warp/alignment_file.hpp"

namespace limn::engine {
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

}  // namespace

Json masters_payload(const ShowState& desk) {
    return json::in_single_precision({{"live", masters_json(desk.deck().leg(Side::live).knobs->masters)},
                                      {"design", masters_json(desk.deck().leg(Side::design).knobs->masters)},
                                      {"crossfade", desk.settings().crossfade_s},
                                      {"dimmer", desk.settings().dimmer}});
}

Json deck_payload(const ShowState& desk) {
    const Instant now = desk.now();
    const Switcher::Phase phase = desk.deck().phase(now);
    const auto& transition = desk.deck().transition();
    return {{"promote", Switcher::phase_names[std::to_underlying(phase)]},
            {"mix", transition ? transition->mix(now) : 0.0},
            {"fade_ms", transition ? Json(in_ms(transition->fade)) : Json()},
            {"quantize",
             phase == Switcher::Phase::pending && transition && transition->waits_for_bar ? Json("bar") : Json()},
            {"preview_source", side_names[std::to_underlying(desk.preview_source())]},
            {"two_leg", desk.deck().has_two_legs()}};
}

Json transport_payload(const ShowState& desk) {
    const auto of = [&, now = desk.now()](Side side) {
        const Transport transport = desk.deck().leg(side).clock.at(now);
        return Json{{"bpm", transport.bpm}, {"beats", transport.beats()}};
    };
    return {{"live", of(Side::live)}, {"design", of(Side::design)}};
}

Json alignment_payload(const ShowState& desk, Size output) {
    Json payload = warp::alignment_json(desk.warp().alignment());
    payload["field"] = nullptr;
    if (const auto& field = desk.warp().alignment().field)
        payload["field"] = {{"id", field->id()}, {"columns", field->grid().width}, {"rows", field->grid().height}};
    payload["weights"] = Json::array();
    for (const Uv weight : desk.warp().weights()) payload["weights"].push_back({weight.u, weight.v});
    payload["output"] = {output.width, output.height};
    payload["points_max"] = limits::warp_points;
    payload["test_pattern"] = warp::pattern_names[std::to_underlying(desk.pattern())];
    payload["solve_ok"] = true;
    return json::in_single_precision(std::move(payload));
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

Json drivers_payload(const Leg& leg, const scene::FrameValues& values) {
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
        if (binding.opacity.source == scene::Source::constant) return;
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

Json counts_payload(const Leg& leg) {
    std::size_t passes = 0;
    for (std::size_t i = 0; leg.plan && i < leg.plan->scene->bindings.size(); ++i)
        passes += leg.plan->scene->bindings[i].members.size();
    return {{"mask_slice_count", passes},
            {"pipeline_count", leg.plan ? leg.plan->pipeline_count : 0},
            {"pass_count", passes + 1}};
}

}  // namespace limn::engine
