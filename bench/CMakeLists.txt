add_library(limn_full_canvas STATIC full_canvas.cpp)
target_include_directories(limn_full_canvas PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(limn_full_canvas PUBLIC limn_render)
limn_embed(limn_full_canvas bench bench_files "${CMAKE_CURRENT_SOURCE_DIR}" full_canvas.wgsl textured_draw.wgsl value_noise.wgsl)

add_executable(limn-bench
  composite_suite.cpp
  composite_times.cpp
  live_show.cpp
  live_suite.cpp
  main.cpp
  sampling.cpp
  saver_suite.cpp
  synthetic_pack.cpp)
target_include_directories(limn-bench SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(limn-bench PRIVATE limn_show_host limn_saver limn_full_canvas CLI11::CLI11 uv::uv)
