# All of the screensaver that is the same on every host.
limn_library(saver
  SOURCES
    governor.cpp
    macos/lifecycle.cpp
    preferences.cpp
    saver.cpp
  USES limn_retro)

add_executable(limn-saver main.cpp on_desktop.cpp to_files.cpp)
target_link_libraries(limn-saver PRIVATE limn_saver limn_desktop SDL3::SDL3 CLI11::CLI11)

limn_unite(limn-saver)

if(APPLE)
  add_subdirectory(macos)
else()
  target_sources(limn-saver PRIVATE in_x_window.cpp)
  target_link_libraries(limn-saver PRIVATE x11::x11)
endif()
