file(GLOB kinds CONFIGURE_DEPENDS kinds/*.cpp)
# Videos are opened through PlanBuilder's OpenVideo, so that programs without FFmpeg can link this library.
limn_library(images
  SOURCES
    frame_converter.cpp
    kinds.cpp
    video_feed.cpp
    ${kinds}
  USES limn_render limn_retro limn_text)
limn_embed(limn_images images shader_files "${CMAKE_CURRENT_SOURCE_DIR}" convert_frame.wgsl)

# Each .cpp file of kinds/ is a kind of image.
list(TRANSFORM kinds REPLACE ".*/([^/]*)\\.cpp" "KIND(\\1)")
list(JOIN kinds " " kinds)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/images/kind_list.hpp"
  CONTENT "#define LIMN_IMAGE_KINDS(KIND) @kinds@\n" @ONLY)
target_include_directories(limn_images SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")
