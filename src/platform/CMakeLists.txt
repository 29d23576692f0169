limn_library(platform
  SOURCES
    address.cpp
    append_file.cpp
    event_loop.cpp
    file_stamps.cpp
    files.cpp
    folder_lock.cpp
    local_time.cpp
    log.cpp
    network.cpp
    open_file.cpp
    process.cpp
    program_path.cpp
    signals.cpp
    stack.cpp
    this_process.cpp
    user_folders.cpp
    work_queue.cpp
  USES limn_base Threads::Threads
  HIDES spdlog::spdlog)
target_compile_definitions(limn_platform PRIVATE BOOST_DLL_USE_STD_FS)
# Boost is slow to compile, so the other files do not wait for it.
set_source_files_properties(event_loop.cpp program_path.cpp PROPERTIES UNITY_GROUP boost)
