limn_library(pjlink
  SOURCES
    client.cpp
    messages.cpp
    power_policy.cpp
    status.cpp
  USES limn_platform)
