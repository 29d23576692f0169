limn_library(starter
  SOURCES
    looks.cpp
    palette.cpp
    parts.cpp
    regions.cpp
    scene_writer.cpp
    starter.cpp
    survey.cpp
  USES limn_surface)
