add_library(limn_full_canvas STATIC full_canvas.cpp)
target_include_directories(limn_full_canvas PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(limn_full_canvas PUBLIC limn_render)
limn_embed(limn_full_canvas bench bench_files "${CMAKE_CURRENT_SOURCE_DIR}" full_canvas.wgsl textured_draw.wgsl value_noise.wgsl)

add_library(limn_sampling STATIC sampling.cpp synthetic_pack.cpp)
target_include_directories(limn_sampling PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(limn_sampling PUBLIC limn_gpu limn_surface)

add_executable(limn-bench-video video.cpp)
target_link_libraries(limn-bench-video PRIVATE limn_sampling limn_engine limn_media PkgConfig::FFmpeg)

add_executable(limn-bench
  allocations.cpp
  canvas_suite.cpp
  composite_suite.cpp
  composite_times.cpp
  fixture_suite.cpp
  flash_suite.cpp
  frame_suite.cpp
  live_show.cpp
  live_suite.cpp
  main.cpp
  outputs_suite.cpp
  piece_suite.cpp
  saver_suite.cpp
  surface_suite.cpp
  synthetic_plan.cpp
  synthetic_surface.cpp)
target_include_directories(limn-bench SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(limn-bench PRIVATE limn_sampling limn_show_host limn_saver limn_starter limn_full_canvas CLI11::CLI11 PNG::PNG)
limn_unite(limn-bench)
# Inlined, its free() would seem not to match new.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
