# limn_library(NAME SOURCES ... [USES ...] [HIDES ...])
# One folder of src/. USES are seen in its headers; HIDES are not.
function(limn_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;HIDES" ${ARGN})
  add_library(limn_${name} STATIC ${ARG_SOURCES})
  target_include_directories(limn_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(limn_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_HIDES})
endfunction()

# limn_embed(TARGET FOLDER NAME ROOT FILE...)
# Makes "FOLDER/NAME.hpp", with the text of the files under ROOT in the array limn::FOLDER::NAME.
function(limn_embed target folder name root)
  set(entries "")
  foreach(file IN LISTS ARGN)
    file(READ "${root}/${file}" text)
    string(APPEND entries "    {\"${file}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/${file}")
  endforeach()
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.hpp.in" "${PROJECT_BINARY_DIR}/generated/${folder}/${name}.hpp" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()

# limn_import(TARGET HEADER LIBRARY), for libraries that come with no CMake package.
function(limn_import target header library)
  find_path(${library}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  add_library(${target} SHARED IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${${library}_LIBRARY}"
    IMPORTED_NO_SONAME ON
    INTERFACE_INCLUDE_DIRECTORIES "${${library}_INCLUDE_DIR}")
endfunction()
