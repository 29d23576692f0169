#pragma once

#include <cstddef>

/// Input past one of these is refused at once, with a message that names the limit.
namespace limn::limits {

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

inline constexpr std::size_t json_bytes = 8 * megabyte;
inline constexpr std::size_t json_depth = 64;
inline constexpr std::size_t shader_bytes = megabyte / 4;
inline constexpr std::size_t image_file_bytes = 512 * megabyte;
/// Of a window, a clip or a still.
inline constexpr int side_px = 8192;
inline constexpr int canvas_side_px = 16384;
inline constexpr std::size_t outputs = 8;
inline constexpr std::size_t regions = 1024;
inline constexpr std::size_t mask_atlas_regions = 256;
inline constexpr std::size_t bindings = 1024;
inline constexpr std::size_t passes = 16384;
inline constexpr std::size_t generators = 16;
inline constexpr std::size_t clips = 64;
/// One clip at different rates, in one scene.
inline constexpr std::size_t clip_rates = 16;
/// Bindings whose light another reads.
inline constexpr std::size_t read_bindings = 16;
inline constexpr std::size_t imports = 32;
inline constexpr std::size_t post_stages = 16;
inline constexpr std::size_t scalar_inputs = 16;
inline constexpr std::size_t color_inputs = 8;
inline constexpr std::size_t image_inputs = 4;
inline constexpr std::size_t effect_name_length = 64;
inline constexpr std::size_t warp_points = 64;
inline constexpr int warp_field_side = 257;
inline constexpr std::size_t osc_packet_bytes = 8192;
/// Past this, the address that has been quiet for longest is forgotten.
inline constexpr std::size_t osc_addresses = 1024;
inline constexpr std::size_t osc_values = 64;
inline constexpr std::size_t cues = 1024;
inline constexpr std::size_t cue_looks = 32;
inline constexpr std::size_t playlist_entries = 1024;
inline constexpr std::size_t look_name_bytes = 64;
inline constexpr std::size_t knobs = 8192;
inline constexpr std::size_t knob_name_bytes = 256;
/// A restart point holds two scenes with their shaders.
inline constexpr std::size_t state_file_bytes = 1024 * megabyte;
inline constexpr std::size_t message_bytes = 16 * megabyte;
inline constexpr std::size_t connections = 64;
/// Telemetry for a client that is not reading is dropped past this.
inline constexpr std::size_t unsent_events = 256;
inline constexpr std::size_t gpu_bytes = 2048 * megabyte;

}  // namespace limn::limits
