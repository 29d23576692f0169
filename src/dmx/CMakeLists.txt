limn_library(dmx
  SOURCES
    fixture.cpp
    fixture_levels.cpp
    flash_limiter.cpp
    merger.cpp
    packets.cpp
    receiver.cpp
    rig.cpp
    route.cpp
    sender.cpp
  USES limn_platform)
