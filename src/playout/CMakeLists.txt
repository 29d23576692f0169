limn_library(playout
  SOURCES
    contact_sheet.cpp
    frame_capture.cpp
    frame_timer.cpp
    name_card.cpp
    player.cpp
    render_thread.cpp
    screens.cpp
    sheet_layout.cpp
    still.cpp
  USES limn_input limn_project limn_render)
