# What ./dev installs into .env/build. It adds the compiler and, on Linux, Vulkan, which differ by platform.
channels:
  - conda-forge
dependencies:
  - cmake=4
  - ninja
  - ccache
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - sdl3=3.4
  - nlohmann_json=3.12
  - spdlog=1.17
  - fmt
  - cli11=2.7
  - eigen=5.0
  - glm=1.0
  - libboost-headers=1.91
  - libjpeg-turbo=3
  - libpng=1.6
  - zlib
  - ffmpeg=8.*=lgpl*
  - snappy=1.2
  - portmidi=2.0
  - libopencv=4.13.*=headless*
  - pkg-config
  - catch2=3
  - rapidcheck
