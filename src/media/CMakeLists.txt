limn_library(media
  SOURCES
    container.cpp
    decoded_clip.cpp
    ffmpeg.cpp
    frame_format.cpp
    frame_image.cpp
    frame_index.cpp
    gif.cpp
    hap_clip.cpp
    hap_frame.cpp
    heif_alpha.cpp
    heif_animation.cpp
    picture_ffmpeg.cpp
    picture_tiff.cpp
    pictures.cpp
    sound_file.cpp
    video.cpp
    webp.cpp
  USES limn_formats
  HIDES PkgConfig::FFmpeg Snappy::snappy tiff::tiff webp::demux)
