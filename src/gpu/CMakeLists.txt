limn_library(gpu
  SOURCES
    commands.cpp
    device.cpp
    output.cpp
    pass_timer.cpp
    pipeline.cpp
    readable_buffer.cpp
    readback.cpp
    resources.cpp
    surface_output.cpp
  USES limn_base wgpu::wgpu)
