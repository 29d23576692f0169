limn_library(state
  SOURCES
    async_writer.cpp
    draft_keeper.cpp
    frozen_look.cpp
    media_keeper.cpp
    migration.cpp
    object_store.cpp
    power_memory_file.cpp
    scene_state_json.cpp
    state_store.cpp
    status_file.cpp
    upgrade.cpp
  USES limn_project)
