limn_library(platform
  SOURCES
    address.cpp
    append_file.cpp
    camera_access.cpp
    event_loop.cpp
    file_stamps.cpp
    files.cpp
    folder_lock.cpp
    local_time.cpp
    log.cpp
    missing_file.cpp
    network.cpp
    open_file.cpp
    process.cpp
    program_path.cpp
    signals.cpp
    stack.cpp
    sync.cpp
    tcp_connection.cpp
    terminal.cpp
    this_process.cpp
    udp_socket.cpp
    user_folders.cpp
    work_queue.cpp
  USES limn_base Threads::Threads
  HIDES spdlog::spdlog utf8proc::utf8proc)
target_compile_definitions(limn_platform PRIVATE BOOST_DLL_USE_STD_FS)
# Boost is slow to compile, so the other files do not wait for it.
set_source_files_properties(event_loop.cpp program_path.cpp tcp_connection.cpp PROPERTIES UNITY_GROUP boost)

if(APPLE)
  # A library of its own, so that only limn-prep loads AVFoundation.
  add_library(limn_camera_permission STATIC camera_permission.mm)
  target_compile_options(limn_camera_permission PRIVATE -fobjc-arc)
  target_link_libraries(limn_camera_permission PRIVATE limn_platform "-framework AVFoundation" "-framework Foundation")
else()
  add_library(limn_camera_permission INTERFACE)
endif()
