limn_library(retro_settings SOURCES settings.cpp USES limn_formats)

# Each .cpp file of retro/scenes is a scene of that name.
file(GLOB scenes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/retro/scenes/*.cpp")
list(TRANSFORM scenes REPLACE ".*/([^/]*)\\.cpp" "SCENE(\\1)")
list(JOIN scenes " " scenes)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/retro_settings/scene_list.hpp"
  CONTENT "#define LIMN_RETRO_SCENES(SCENE) @scenes@\n" @ONLY)
target_include_directories(limn_retro_settings SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/generated")
