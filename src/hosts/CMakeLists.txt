# All of a running show but its windows, so that limn-bench can run one too.
limn_library(show_host
  SOURCES
    show/fault.cpp
    show/output_host.cpp
    show/show_host.cpp
    supervisor/respawning_child.cpp
    supervisor/engine_args.cpp
    supervisor/heartbeat.cpp
    supervisor/restart_policy.cpp
    supervisor/supervisor.cpp
    supervisor/watchdog.cpp
  USES limn_control)

limn_library(desktop
  SOURCES
    desktop/desktop.cpp
    desktop/displays.cpp
    desktop/native_window.cpp
    desktop/window.cpp
    desktop/window_system.cpp
  USES limn_gpu
  HIDES SDL3::SDL3)
target_compile_definitions(limn_desktop PUBLIC LIMN_VERSION="${PROJECT_VERSION}")
if(NOT APPLE)
  limn_import(x11::x11 X11/Xlib.h X11)
  limn_import(x11::xrandr X11/extensions/Xrandr.h Xrandr)
  limn_import(wayland::client wayland-client.h wayland-client)
  target_sources(limn_desktop PRIVATE desktop/unix/wayland.cpp desktop/unix/x11.cpp)
  target_link_libraries(limn_desktop PRIVATE x11::x11 x11::xrandr wayland::client)
  limn_unite(limn_desktop)
endif()

limn_library(window
  SOURCES
    window/backdrops.cpp
    window/display_claim.cpp
    window/display_claims.cpp
    window/display_pacer.cpp
    window/output_windows.cpp
    window/paced_output.cpp
    window/window_output_host.cpp
  USES limn_desktop limn_show_host
  HIDES SDL3::SDL3)
if(APPLE)
  target_sources(limn_window PRIVATE window/app_nap.mm)
  target_link_libraries(limn_window PRIVATE "-framework Foundation")
endif()

limn_library(listen
  SOURCES
    listen/listen.cpp
    listen/sound_devices.cpp
  USES limn_input limn_media
  HIDES SDL3::SDL3)
target_compile_definitions(limn_listen PRIVATE LIMN_VERSION="${PROJECT_VERSION}")

limn_library(speakers
  SOURCES
    speakers/sdl_output.cpp
    speakers/system_output.cpp
  USES limn_sound
  HIDES SDL3::SDL3)
if(NOT APPLE)
  limn_import(pulse::pulse pulse/pulseaudio.h pulse)
  target_sources(limn_speakers PRIVATE speakers/pulse_output.cpp)
  target_link_libraries(limn_speakers PRIVATE pulse::pulse)
  limn_unite(limn_speakers)
endif()

limn_library(remote SOURCES cli/remote_flags.cpp USES limn_control)

add_subdirectory(prep)
add_subdirectory(saver)

add_executable(limn
  cli/check_outputs.cpp
  cli/doctor.cpp
  cli/doctor_outputs.cpp
  cli/doctor_projectors.cpp
  cli/end_lights.cpp
  cli/inspect.cpp
  cli/main.cpp
  cli/midi_ports.cpp
  cli/new_show.cpp
  cli/play.cpp
  cli/remote.cpp
  cli/schedule.cpp
  cli/shell_quote.cpp
  cli/show_devices.cpp
  cli/snapshot.cpp
  cli/start.cpp
  cli/supervise_show.cpp
  cli/upgrade.cpp
  start/desktop_helper.cpp
  start/device_choices.cpp
  start/device_methods.cpp
  start/name_labels.cpp
  start/new_shows.cpp
  start/recent_shows.cpp
  start/setup_progress.cpp
  start/show_methods.cpp
  start/sound_routing.cpp
  start/start_page.cpp)
target_link_libraries(limn PRIVATE limn_listen limn_mcp limn_model_store limn_remote limn_speakers limn_system_midi
  limn_window CLI11::CLI11 SDL3::SDL3)
limn_unite(limn)
limn_embed_info_plist(limn)
add_dependencies(limn limn-saver)
limn_embed(limn hosts starter_files "${CMAKE_CURRENT_SOURCE_DIR}/cli/starter"
  scene.json effects/glow/shader.wgsl effects/glow/descriptor.json)

if(LINUX)
  # An object, since nothing calls it and the linker would drop it from an archive.
  add_library(limn_fallback_icd OBJECT cli/fallback_icd.cpp)
  target_link_libraries(limn_fallback_icd PRIVATE limn_platform)
  target_link_libraries(limn PRIVATE limn_fallback_icd)
  target_link_libraries(limn-saver PRIVATE limn_fallback_icd)
endif()
