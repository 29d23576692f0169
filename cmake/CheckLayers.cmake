# cmake -DLAYERS=base;show;... -DSOURCES=src -P CheckLayers.cmake
# Fails if a file includes a header from a folder that comes after its own in LAYERS.
cmake_minimum_required(VERSION 3.28)

# These folders have no disk, JSON or GPU, so that they can be tested with nothing but a stepped clock.
set(pure_layers base show)
set(impure_headers "<(filesystem|fstream|unistd\\.h|sys/|nlohmann/|webgpu|wgpu)")

set(faults "")
set(later ${LAYERS})
foreach(layer IN LISTS LAYERS)
  list(POP_FRONT later)
  file(GLOB_RECURSE files RELATIVE "${SOURCES}" "${SOURCES}/${layer}/*.[ch]pp" "${SOURCES}/${layer}/*.mm")
  foreach(file IN LISTS files)
    file(STRINGS "${SOURCES}/${file}" lines REGEX "^#include ")
    foreach(line IN LISTS lines)
      string(REGEX MATCH "^#include [\"<](\\.\\./)*([a-z_]+)/" _ "${line}")
      if(CMAKE_MATCH_2 AND CMAKE_MATCH_2 IN_LIST later)
        string(APPEND faults "  ${file}: ${line}: ${layer} may not use ${CMAKE_MATCH_2}, which comes after it\n")
      elseif(layer IN_LIST pure_layers AND line MATCHES "${impure_headers}")
        string(APPEND faults "  ${file}: ${line}: ${layer} may not use the disk, JSON or the GPU\n")
      endif()
    endforeach()
  endforeach()
endforeach()
if(faults)
  message(FATAL_ERROR "A library uses one that it may not:\n${faults}")
endif()
