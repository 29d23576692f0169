find_package(Catch2 3 CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/libfuzzer/|/node_modules/")
add_executable(limn-tests ${sources})
target_link_libraries(limn-tests PRIVATE
  limn_full_canvas limn_sampling limn_media limn_saver limn_window Catch2::Catch2WithMain rapidcheck libjpeg-turbo::turbojpeg)
target_compile_definitions(limn-tests PRIVATE
  LIMN_PROGRAM="$<TARGET_FILE:limn>"
  LIMN_SAVER_PROGRAM="$<TARGET_FILE:limn-saver>"
  LIMN_BENCH_PROGRAM="$<TARGET_FILE:limn-bench>"
  LIMN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests are mostly assertions, which compile several times faster unoptimised.
target_compile_options(limn-tests PRIVATE -O0)
limn_unite(limn-tests)
configure_file(.clang-tidy .clang-tidy COPYONLY)
add_dependencies(limn-tests limn limn-bench)

# Without libFuzzer this is only compiled, so that it cannot rot.
add_library(limn_fuzz_entry OBJECT fuzz/libfuzzer/main.cpp)
target_link_libraries(limn_fuzz_entry PRIVATE limn_sampling)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer")
  add_executable(limn-fuzz fuzz/mutation.cpp fuzz/targets.cpp)
  target_link_libraries(limn-fuzz PRIVATE limn_fuzz_entry limn_sampling limn_control limn_media -fsanitize=fuzzer)
  # Its vetting child is the usual build's.
  target_compile_definitions(limn-fuzz PRIVATE
    LIMN_PROGRAM="${PROJECT_SOURCE_DIR}/build/bin/limn" LIMN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

# Some tests run endless shaders, so they all use the software GPU where there is one.
file(GLOB lavapipe "${CMAKE_PREFIX_PATH}/share/vulkan/icd.d/lvp_icd.*.json")
configure_file(environment.cmake.in environment.cmake @ONLY)
catch_discover_tests(limn-tests PROPERTIES TIMEOUT 300)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/environment.cmake")

# The check of the layers must find both faults that tests/layers has on purpose.
add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-DLAYERS=base$<SEMICOLON>show$<SEMICOLON>gpu"
  "-DSOURCES=${CMAKE_CURRENT_SOURCE_DIR}/layers/src" -P "${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake")
set_tests_properties(layers PROPERTIES PASS_REGULAR_EXPRESSION "CMake Error.*base may not use gpu.*show may not use the disk")

file(GLOB end_to_end CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS end_to_end)
  cmake_path(GET file STEM name)
  add_test(NAME "e2e/${name}" COMMAND "${PROJECT_SOURCE_DIR}/.env/test/bin/python" -m pytest -q -rs -p no:cacheprovider "${file}")
  set_tests_properties("e2e/${name}" PROPERTIES ENVIRONMENT "LIMN_PROGRAM=$<TARGET_FILE:limn>" TIMEOUT 900)
endforeach()

# One browser runs at a time. They come first, since together they take the longest.
file(GLOB app_specs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/ui/tests/*.spec.ts")
foreach(file IN LISTS app_specs)
  cmake_path(GET file STEM name)
  add_test(NAME "app/${name}" COMMAND npm run --silent test -- "tests/${name}.spec.ts" --output "test-results/${name}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/ui")
  set_tests_properties("app/${name}" PROPERTIES
    ENVIRONMENT "LIMN_PROGRAM=$<TARGET_FILE:limn>" RESOURCE_LOCK browser TIMEOUT 900 COST 1000)
endforeach()

add_test(NAME mcp COMMAND npm run --silent test WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/mcp")
set_tests_properties(mcp PROPERTIES ENVIRONMENT "LIMN_PROGRAM=$<TARGET_FILE:limn>" TIMEOUT 600)
