limn_library(formats
  SOURCES
    clip.cpp
    color_profile.cpp
    content_hash.cpp
    exif.cpp
    image.cpp
    image_jpeg.cpp
    image_png.cpp
    json_document.cpp
    json_node.cpp
    json_outline.cpp
    json_rewrite.cpp
    media_file.cpp
    picture_file.cpp
    picture_folder.cpp
    report.cpp
    sequence_check.cpp
    sequence_clip.cpp
    still.cpp
  USES limn_platform nlohmann_json::nlohmann_json
  HIDES lcms2::lcms2 libjpeg-turbo::jpeg libjpeg-turbo::turbojpeg PNG::PNG)
