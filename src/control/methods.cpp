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
        {"pack.select", cutting::select},
        {"pack.edit", cutting::edit},
        {"pack.import", cutting::import_picture},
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
        {"probe.getThresholds", desk::get_thresholds},
        {"probe.setThresholds", desk::set_thresholds},
        {"promote", desk::promote},
        {"pull", desk::pull},
        {"preview.setSource", desk::set_preview_source},
        {"param.set", desk::set_param},
        {"param.list", desk::list_params},
        {"master.set", desk::set_master},
        {"master.list", desk::list_masters},
        {"transport.set", desk::set_transport},
        {"session.save", desk::save_session},
        {"look.list", show::list_looks},
        {"look.thumbnail", show::look_thumbnail},
        {"look.save", show::save_look},
        {"look.remove", show::remove_look},
        {"look.load", show::load_look},
        {"look.play", show::play_look},
        {"playlist.get", show::get_playlist},
        {"playlist.set", show::set_playlist},
        {"playlist.status", show::playlist_status},
        {"playlist.start", show::start_playlist},
        {"playlist.next", show::next_in_playlist},
        {"playlist.pause", show::pause_playlist},
        {"playlist.resume", show::resume_playlist},
        {"playlist.stop", show::stop_playlist},
        {"cues.get", show::get_cues},
        {"cues.set", show::set_cues},
        {"output.snapshot", output::snapshot},
        {"preview.stream", output::stream_preview},
        {"alignment.get", output::get_alignment},
        {"alignment.set", output::set_alignment},
        {"alignment.reset", output::reset_alignment},
        {"alignment.setTestPattern", output::set_pattern},
        {"alignment.getField", output::get_field},
        {"alignment.setScanPattern", output::set_scan_pattern},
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
