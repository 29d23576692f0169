#pragma once

#include <span>
#include <string_view>

#include "control/call.hpp"

namespace limn::control {

struct Method {
    std::string_view name;
    Result<> (*run)(const Call&);
};

/// The whole protocol. schemas/protocol.json describes each.
[[nodiscard]] std::span<const Method> methods();
[[nodiscard]] std::vector<std::string_view> method_names();

/// The scene, its effects and its regions.
namespace design {
Result<> pack_info(const Call& call);
Result<> set_groups(const Call& call);
Result<> get_scene(const Call& call);
Result<> load_scene(const Call& call);
Result<> reload_scene(const Call& call);
Result<> save_scene(const Call& call);
Result<> list_changes(const Call& call);
Result<> describe_effect(const Call& call);
Result<> upsert_effect(const Call& call);
Result<> remove_effect(const Call& call);
Result<> validate_wgsl(const Call& call);
}  // namespace design

/// The operator's controls.
namespace live {
Result<> get_thresholds(const Call& call);
Result<> set_thresholds(const Call& call);
Result<> promote(const Call& call);
Result<> pull(const Call& call);
Result<> set_preview_source(const Call& call);
Result<> set_param(const Call& call);
Result<> list_params(const Call& call);
Result<> set_master(const Call& call);
Result<> list_masters(const Call& call);
Result<> set_transport(const Call& call);
Result<> save_session(const Call& call);
}  // namespace live

/// Looks, the playlist and cues.
namespace autopilot {
Result<> list_looks(const Call& call);
Result<> look_thumbnail(const Call& call);
Result<> suggest_looks(const Call& call);
Result<> save_look(const Call& call);
Result<> remove_look(const Call& call);
Result<> load_look(const Call& call);
Result<> play_look(const Call& call);
Result<> get_playlist(const Call& call);
Result<> set_playlist(const Call& call);
Result<> playlist_status(const Call& call);
Result<> plan_playlist(const Call& call);
Result<> start_playlist(const Call& call);
Result<> next_in_playlist(const Call& call);
Result<> pause_playlist(const Call& call);
Result<> resume_playlist(const Call& call);
Result<> stop_playlist(const Call& call);
Result<> get_cues(const Call& call);
Result<> set_cues(const Call& call);
}  // namespace autopilot

/// MIDI learn.
namespace learn {
Result<> arm(const Call& call);
Result<> choose(const Call& call);
Result<> end(const Call& call);
}  // namespace learn

/// playlist.json and cues.json as they are typed.
namespace files {
Result<> get(const Call& call);
Result<> set(const Call& call);
}  // namespace files

/// Pictures for an author, and clips.
namespace media {
Result<> pack_masks(const Call& call);
Result<> pack_surface(const Call& call);
Result<> pack_map(const Call& call);
Result<> design_frame(const Call& call);
Result<> contact_sheet(const Call& call);
Result<> describe_sound(const Call& call);
Result<> design_samples(const Call& call);
Result<> effect_thumbnail(const Call& call);
Result<> list_clips(const Call& call);
Result<> upload_clip(const Call& call);
}  // namespace media

/// Cutting the surface into regions.
namespace pack {
Result<> select(const Call& call);
Result<> prepare(const Call& call);
Result<> outline(const Call& call);
Result<> propose(const Call& call);
Result<> similar(const Call& call);
Result<> cancel(const Call& call);
Result<> edit(const Call& call);
Result<> import_picture(const Call& call);
}  // namespace pack

/// The learned models.
namespace models {
Result<> list(const Call& call);
Result<> fetch(const Call& call);
}  // namespace models

/// The part of the canvas that is never lit.
namespace keep_out {
Result<> get(const Call& call);
Result<> set(const Call& call);
}  // namespace keep_out

/// The lights that follow the picture, over DMX.
namespace fixtures {
Result<> get(const Call& call);
Result<> set(const Call& call);
Result<> identify(const Call& call);
}  // namespace fixtures

/// The projectors' power, over PJLink.
namespace projectors {
Result<> get(const Call& call);
Result<> set(const Call& call);
Result<> switch_power(const Call& call);
}  // namespace projectors

/// What the projector gets.
namespace output {
Result<> snapshot(const Call& call);
Result<> stream_preview(const Call& call);
Result<> get_alignment(const Call& call);
Result<> set_alignment(const Call& call);
Result<> reset_alignment(const Call& call);
Result<> set_pattern(const Call& call);
Result<> get_field(const Call& call);
Result<> set_scan_pattern(const Call& call);
Result<> get_list(const Call& call);
Result<> set_list(const Call& call);
Result<> identify(const Call& call);
Result<> preview_all(const Call& call);
}  // namespace output

/// The connection itself.
namespace connection {
Result<> hello(const Call& call);
Result<> list_methods(const Call& call);
Result<> list_urls(const Call& call);
Result<> list_log(const Call& call);
Result<> list_channels(const Call& call);
Result<> subscribe(const Call& call);
Result<> unsubscribe(const Call& call);
}  // namespace connection

}  // namespace limn::control
