add_executable(limn-prep prep_request.cpp main.cpp pack_commands.cpp scan_commands.cpp)
target_link_libraries(limn-prep PRIVATE limn_media limn_prep limn_remote CLI11::CLI11)
limn_embed_info_plist(limn-prep)
limn_unite(limn-prep)
