limn_library(surface
  SOURCES
    coverage.cpp
    distance_field.cpp
    edge_distance.cpp
    identity.cpp
    mask.cpp
    pack.cpp
    pack_file.cpp
    path_distance.cpp
    region_map.cpp
    trim.cpp
  USES limn_formats)
