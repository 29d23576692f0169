limn_library(filters
  SOURCES
    bloom.cpp
    glitch.cpp
    tube.cpp
  USES limn_gpu)

limn_embed(limn_filters filters shader_files "${CMAKE_CURRENT_SOURCE_DIR}" bloom.wgsl tube.wgsl)
