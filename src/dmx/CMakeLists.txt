limn_library(dmx
  SOURCES
    packets.cpp
  USES limn_platform)
