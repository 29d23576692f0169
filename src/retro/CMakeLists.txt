file(GLOB scenes CONFIGURE_DEPENDS scenes/*.cpp)
limn_library(retro
  SOURCES
    camera.cpp
    landscape.cpp
    renderer.cpp
    scene.cpp
    settings.cpp
    specks.cpp
    ${scenes}
  USES limn_filters
  HIDES glm::glm-header-only)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.wgsl)
limn_embed(limn_retro retro shader_files "${CMAKE_CURRENT_SOURCE_DIR}" ${shaders})

# Each .cpp file of scenes/ is a scene of that name.
list(TRANSFORM scenes REPLACE ".*/([^/]*)\\.cpp" "SCENE(\\1)")
list(JOIN scenes " " scenes)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/retro/scene_list.hpp"
  CONTENT "#define LIMN_RETRO_SCENES(SCENE) @scenes@\n" @ONLY)
