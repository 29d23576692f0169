limn_library(engine
  SOURCES
    dark_causes.cpp
    edit_controller.cpp
    engine.cpp
    flash_limit_status.cpp
    inputs.cpp
    listened_addresses.cpp
    loaded_look.cpp
    look_loader.cpp
    plan_loader.cpp
    probe.cpp
    scene_loader.cpp
    show_files.cpp
    start_up.cpp
    state_saver.cpp
  USES limn_playout limn_shadercheck limn_state)
