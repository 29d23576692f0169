limn_library(control
  SOURCES
    access.cpp
    autopilot_methods.cpp
    call.cpp
    catalogue.cpp
    client.cpp
    connection_methods.cpp
    design_methods.cpp
    effect_pictures.cpp
    file_methods.cpp
    fixture_methods.cpp
    fixture_payloads.cpp
    frame_stats.cpp
    host_methods.cpp
    keep_out_methods.cpp
    learn_methods.cpp
    live_methods.cpp
    media_methods.cpp
    methods.cpp
    model_methods.cpp
    output_list_methods.cpp
    output_methods.cpp
    output_payloads.cpp
    pack_methods.cpp
    payloads.cpp
    photo_payload.cpp
    pictures.cpp
    prep_client.cpp
    preview_streams.cpp
    projector_methods.cpp
    projector_payload.cpp
    rpc_connection.cpp
    server.cpp
    soundtrack_methods.cpp
    sound_payloads.cpp
    static_files.cpp
    telemetry.cpp
    telemetry_publisher.cpp
    token.cpp
  USES limn_engine limn_starter)
set_source_files_properties(client.cpp server.cpp PROPERTIES UNITY_GROUP beast)

limn_library(mcp
  SOURCES
    mcp/context.cpp
    mcp/draft.cpp
    mcp/engine_link.cpp
    mcp/equipment.cpp
    mcp/piece_tools.cpp
    mcp/region_tools.cpp
    mcp/splice.cpp
    mcp/stdio_server.cpp
    mcp/tools.cpp
  USES limn_control)
target_compile_definitions(limn_mcp PRIVATE LIMN_VERSION="${PROJECT_VERSION}")
limn_embed(limn_mcp control mcp_files "${PROJECT_SOURCE_DIR}" src/control/mcp/tools.json
  docs/effects.md docs/surface.md docs/worked-effects.md docs/scenes.md docs/clips.md docs/library.md)
