add_executable(limn-prep
  main.cpp
  model_commands.cpp
  pack_changes.cpp
  pack_commands.cpp
  pack_flags.cpp
  pack_queries.cpp
  photo_cut.cpp
  prep_request.cpp
  progress_bar.cpp
  request_loop.cpp
  scan_commands.cpp
  scan_flags.cpp
  scan_rig.cpp
  scan_several.cpp)
target_link_libraries(limn-prep PRIVATE limn_media limn_prep limn_remote CLI11::CLI11)
limn_embed_info_plist(limn-prep)
limn_unite(limn-prep)
