limn_library(dmx
  SOURCES
    merger.cpp
    packets.cpp
    receiver.cpp
    route.cpp
    sender.cpp
  USES limn_platform)
