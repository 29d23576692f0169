limn_library(base
  SOURCES
    color.cpp
    controls.cpp
    text.cpp
  USES fmt::fmt)
