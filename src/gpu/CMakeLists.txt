limn_library(gpu
  SOURCES
    commands.cpp
    device.cpp
    output.cpp
    pipeline.cpp
    readback.cpp
    resources.cpp
    surface_output.cpp
  USES limn_base wgpu::wgpu)
