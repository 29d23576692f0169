limn_library(warp
  SOURCES
    alignment.cpp
    alignment_file.cpp
    blend.cpp
    field.cpp
    footprint.cpp
    homography.cpp
    output_layout.cpp
    polygon.cpp
  USES limn_formats
  HIDES Eigen3::Eigen)
