limn_library(base
  SOURCES
    address.cpp
    clip.cpp
    color.cpp
    controls.cpp
    exif.cpp
    file_stamps.cpp
    files.cpp
    image.cpp
    image_jpeg.cpp
    image_png.cpp
    json_document.cpp
    json_node.cpp
    lettering.cpp
    log.cpp
    process.cpp
    report.cpp
    signals.cpp
    stack.cpp
    text.cpp
    user_folders.cpp
    work_queue.cpp
  USES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  HIDES libjpeg-turbo::turbojpeg PNG::PNG spdlog::spdlog)
