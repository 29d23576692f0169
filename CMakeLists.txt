cmake_minimum_required(VERSION 3.28)
project(limn VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(APPLE)
  enable_language(OBJCXX)
endif()

# Programs find the examples at ../share/limn, here as in an installation.
set(LIMN_STAGE "${PROJECT_BINARY_DIR}" CACHE PATH "The folder that gets bin/ and share/")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${LIMN_STAGE}/bin")
file(MAKE_DIRECTORY "${LIMN_STAGE}/share/limn")
foreach(folder examples schemas)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${LIMN_STAGE}/share/limn/${folder}" SYMBOLIC)
endforeach()
if(NOT LIMN_STAGE STREQUAL "${PROJECT_SOURCE_DIR}/build")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/build/share/limn/ui" "${LIMN_STAGE}/share/limn/ui" SYMBOLIC)
endif()

# Fields left out of a designated initialiser take their defaults, on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

include(cmake/Limn.cmake)

find_package(Threads REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Freetype REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(SDL3 CONFIG REQUIRED)
find_package(Snappy CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil libswresample libswscale)
limn_import(fribidi::fribidi fribidi/fribidi.h fribidi)
limn_import(harfbuzz::harfbuzz harfbuzz/hb.h harfbuzz)
limn_import(lcms2::lcms2 lcms2.h lcms2)
limn_import(portmidi::portmidi portmidi.h portmidi)
limn_import(tiff::tiff tiffio.h tiff)
limn_import(utf8proc::utf8proc utf8proc.h utf8proc)
limn_import(webp::demux webp/demux.h webpdemux)
limn_import(wgpu::wgpu wgpu.h wgpu_native)

# Each folder of src/ may use only those before it. The build checks that first.
set(layers
  base show platform formats text surface warp scene starter gpu filters render retro media images
  input dmx sound shadercheck pjlink project state playout engine control prep hosts)
add_custom_target(limn_layers
  COMMAND "${CMAKE_COMMAND}" "-DLAYERS=${layers}" "-DSOURCES=${PROJECT_SOURCE_DIR}/src"
          -P "${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake"
  VERBATIM)
foreach(folder IN LISTS layers)
  add_subdirectory(src/${folder})
endforeach()
add_dependencies(limn_base limn_layers)
add_subdirectory(bench)

enable_testing()
add_subdirectory(tests)
