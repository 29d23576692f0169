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
    process.cpp
    program_path.cpp
    signals.cpp
    stack.cpp
    this_process.cpp
    user_folders.cpp
    work_queue.cpp
  USES limn_base Threads::Threads
  HIDES spdlog::spdlog uv::uv)
