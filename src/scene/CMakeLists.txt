limn_library(scene
  SOURCES
    color_rules.cpp
    driver.cpp
    effect.cpp
    effect_library.cpp
    evaluator.cpp
    image_source.cpp
    imports.cpp
    keys.cpp
    keys_json.cpp
    phase_tables.cpp
    piece_json.cpp
    plane.cpp
    post.cpp
    scene.cpp
    scene_file.cpp
    selector.cpp
    soundtrack.cpp
    value_json.cpp
    wgsl_text.cpp
  USES limn_surface limn_warp)

file(GLOB built_ins CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/effects" "${PROJECT_SOURCE_DIR}/effects/*/*"
  "${PROJECT_SOURCE_DIR}/effects/*.wgsl")
limn_embed(limn_scene scene built_in_files "${PROJECT_SOURCE_DIR}/effects" ${built_ins})
