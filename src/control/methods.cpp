#include "control/methods.hpp"

#include <array>

namespace limn::control {

std::span<const Method> methods() {
    static constexpr auto table = std::to_array<Method>({
        {"hello", connection::hello},
        {"rpc.methods", connection::list_methods},
        {"engine.url", connection::list_urls},
        {"pack.info", design::pack_info},
        {"pack.masks", media::pack_masks},
        {"pack.surface", media::pack_surface},
        {"pack.map", media::pack_map},
        {"pack.select", pack::select},
        {"pack.prepare", pack::prepare},
        {"pack.outline", pack::outline},
        {"pack.propose", pack::propose},
        {"pack.similar", pack::similar},
        {"pack.cancel", pack::cancel},
        {"models.list", models::list},
        {"models.fetch", models::fetch},
        {"pack.edit", pack::edit},
        {"pack.import", pack::import_picture},
        {"identity.setGroups", design::set_groups},
        {"scene.getState", design::get_scene},
        {"scene.load", design::load_scene},
        {"scene.reload", design::reload_scene},
        {"scene.save", design::save_scene},
        {"scene.frame", media::design_frame},
        {"scene.contactSheet", media::contact_sheet},
        {"changes.list", design::list_changes},
        {"effect.describe", design::describe_effect},
        {"effect.upsert", design::upsert_effect},
        {"effect.remove", design::remove_effect},
        {"effect.thumbnail", media::effect_thumbnail},
        {"wgsl.validate", design::validate_wgsl},
        {"media.list", media::list_clips},
        {"media.upload", media::upload_clip},
        {"probe.getThresholds", live::get_thresholds},
        {"probe.setThresholds", live::set_thresholds},
        {"promote", live::promote},
        {"pull", live::pull},
        {"preview.setSource", live::set_preview_source},
        {"param.set", live::set_param},
        {"param.list", live::list_params},
        {"master.set", live::set_master},
        {"master.list", live::list_masters},
        {"transport.set", live::set_transport},
        {"session.save", live::save_session},
        {"look.list", autopilot::list_looks},
        {"look.thumbnail", autopilot::look_thumbnail},
        {"look.suggest", autopilot::suggest_looks},
        {"look.save", autopilot::save_look},
        {"look.remove", autopilot::remove_look},
        {"look.load", autopilot::load_look},
        {"look.play", autopilot::play_look},
        {"playlist.get", autopilot::get_playlist},
        {"playlist.set", autopilot::set_playlist},
        {"playlist.status", autopilot::playlist_status},
        {"playlist.start", autopilot::start_playlist},
        {"playlist.next", autopilot::next_in_playlist},
        {"playlist.pause", autopilot::pause_playlist},
        {"playlist.resume", autopilot::resume_playlist},
        {"playlist.stop", autopilot::stop_playlist},
        {"cues.get", autopilot::get_cues},
        {"cues.set", autopilot::set_cues},
        {"learn.arm", learn::arm},
        {"learn.choose", learn::choose},
        {"learn.end", learn::end},
        {"file.get", files::get},
        {"file.set", files::set},
        {"output.snapshot", output::snapshot},
        {"preview.stream", output::stream_preview},
        {"alignment.get", output::get_alignment},
        {"alignment.set", output::set_alignment},
        {"alignment.reset", output::reset_alignment},
        {"alignment.setTestPattern", output::set_pattern},
        {"alignment.getField", output::get_field},
        {"alignment.setScanPattern", output::set_scan_pattern},
        {"keepOut.get", keep_out::get},
        {"keepOut.set", keep_out::set},
        {"log.list", connection::list_log},
        {"telemetry.channels", connection::list_channels},
        {"telemetry.subscribe", connection::subscribe},
        {"telemetry.unsubscribe", connection::unsubscribe},
    });
    return table;
}

std::vector<std::string_view> method_names() {
    std::vector<std::string_view> names;
    for (const Method& method : methods()) names.push_back(method.name);
    return names;
}

}  // namespace limn::control
