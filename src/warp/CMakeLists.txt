limn_library(warp
  SOURCES
    alignment.cpp
    alignment_file.cpp
    field.cpp
    homography.cpp
  USES limn_formats
  HIDES Eigen3::Eigen)
