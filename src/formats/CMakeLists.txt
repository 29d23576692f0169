limn_library(formats
  SOURCES
    clip.cpp
    content_hash.cpp
    exif.cpp
    image.cpp
    image_jpeg.cpp
    image_png.cpp
    json_document.cpp
    json_node.cpp
    json_outline.cpp
    lettering.cpp
    media_file.cpp
    report.cpp
  USES limn_platform nlohmann_json::nlohmann_json
  HIDES libjpeg-turbo::turbojpeg PNG::PNG)
