limn_library(surface
  SOURCES
    coverage.cpp
    identity.cpp
    mask.cpp
    pack.cpp
    pack_file.cpp
  USES limn_base)
