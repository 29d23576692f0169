# limn_unite(TARGET)
# Compiles each folder's files as one. Most of a file's time goes on the same JSON and formatting templates, so this
# is several times quicker, for the linter too. File-local names must therefore differ within a folder.
function(limn_unite target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE file)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# limn_library(NAME SOURCES ... [USES ...] [HIDES ...])
# One folder of src/. USES are seen in its headers; HIDES are not.
function(limn_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;HIDES" ${ARGN})
  add_library(limn_${name} STATIC ${ARG_SOURCES})
  target_include_directories(limn_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(limn_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_HIDES})
  limn_unite(limn_${name})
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

# limn_embed_info_plist(TARGET)
# macOS asks the user for the camera or the microphone only on behalf of a program that says what it wants them for. A
# terminal says so for what it starts, but launchd does not.
function(limn_embed_info_plist target)
  if(APPLE)
    set(plist "${CMAKE_CURRENT_BINARY_DIR}/${target}.plist")
    configure_file("${PROJECT_SOURCE_DIR}/packaging/Info.plist.in" "${plist}" @ONLY)
    target_link_options(${target} PRIVATE "LINKER:-sectcreate,__TEXT,__info_plist,${plist}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${plist}")
  endif()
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
