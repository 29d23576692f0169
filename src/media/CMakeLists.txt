limn_library(media
  SOURCES
    container.cpp
    decoded_clip.cpp
    ffmpeg.cpp
    hap_clip.cpp
    hap_frame.cpp
    sound_file.cpp
    frame_index.cpp
    video.cpp
  USES limn_formats
  HIDES PkgConfig::FFmpeg Snappy::snappy)
