limn_library(gpu
  SOURCES
    adapter_choice.cpp
    commands.cpp
    device.cpp
    filter.cpp
    output.cpp
    pass_timer.cpp
    picture.cpp
    pipeline.cpp
    readable_buffer.cpp
    readback.cpp
    resources.cpp
    surface_output.cpp
    surface_source.cpp
    uniform_stream.cpp
    upload.cpp
  USES limn_formats wgpu::wgpu)

limn_embed(limn_gpu gpu shader_files "${CMAKE_CURRENT_SOURCE_DIR}" fullscreen.wgsl)
