limn_library(platform
  SOURCES
    address.cpp
    event_loop.cpp
    file_stamps.cpp
    files.cpp
    log.cpp
    process.cpp
    program_path.cpp
    signals.cpp
    stack.cpp
    user_folders.cpp
    work_queue.cpp
  USES limn_base Threads::Threads
  HIDES spdlog::spdlog uv::uv)
