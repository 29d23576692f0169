file(GLOB scenes CONFIGURE_DEPENDS scenes/*.cpp)
limn_library(retro
  SOURCES
    bloom.cpp
    camera.cpp
    glitch.cpp
    landscape.cpp
    renderer.cpp
    scene.cpp
    specks.cpp
    tube.cpp
    ${scenes}
  USES limn_gpu limn_retro_settings
  HIDES glm::glm-header-only)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.wgsl)
limn_embed(limn_retro retro shader_files "${CMAKE_CURRENT_SOURCE_DIR}" ${shaders})
