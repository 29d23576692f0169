limn_library(render
  SOURCES
    blend_map.cpp
    compositor.cpp
    distances.cpp
    effect_pipeline.cpp
    effect_shader.cpp
    final_pass.cpp
    flash_limit.cpp
    fullscreen.cpp
    keep_out.cpp
    light_sampler.cpp
    mask_store.cpp
    naga_message.cpp
    plan_builder.cpp
    post_shaders.cpp
    sample_points.cpp
    spans.cpp
    surface_maps.cpp
    redraw_cache.cpp
    uniforms.cpp
    warp_lookup.cpp
  USES limn_filters limn_scene limn_warp)

file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.wgsl)
limn_embed(limn_render render shader_files "${CMAKE_CURRENT_SOURCE_DIR}" ${shaders})
