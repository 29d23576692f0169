limn_library(input
  SOURCES
    audio_feed.cpp
    osc.cpp
  USES limn_base)
