limn_library(window
  SOURCES window/displays.cpp window/window.cpp
  USES limn_gpu
  HIDES SDL3::SDL3)
target_compile_definitions(limn_window PUBLIC LIMN_VERSION="${PROJECT_VERSION}")
if(APPLE)
  enable_language(OBJCXX)
  target_sources(limn_window PRIVATE window/app_nap.mm)
  target_link_libraries(limn_window PRIVATE "-framework Foundation")
endif()

add_executable(limn
  cli/inspect.cpp
  cli/main.cpp
  cli/new_show.cpp
  cli/play.cpp
  cli/shell_word.cpp
  projector.cpp)
target_link_libraries(limn PRIVATE limn_engine limn_window CLI11::CLI11)
limn_embed(limn hosts starter_files "${CMAKE_CURRENT_SOURCE_DIR}/cli/starter"
  scene.json effects/glow/shader.wgsl effects/glow/descriptor.json)
