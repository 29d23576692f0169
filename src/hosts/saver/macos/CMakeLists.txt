add_library(limn-saver-bundle MODULE animation.mm defaults.mm options_sheet.mm view.mm)
# CVDisplayLink is deprecated since macOS 15, but it alone brings a thread of its own.
target_compile_options(limn-saver-bundle PRIVATE -fobjc-arc -Wno-deprecated-declarations)
target_link_libraries(limn-saver-bundle PRIVATE limn_saver
  "-framework AppKit" "-framework CoreVideo" "-framework QuartzCore" "-framework ScreenSaver")
target_link_options(limn-saver-bundle PRIVATE -Wl,-headerpad_max_install_names)
set_target_properties(limn-saver-bundle PROPERTIES
  OUTPUT_NAME limn
  BUNDLE ON
  BUNDLE_EXTENSION saver
  LIBRARY_OUTPUT_DIRECTORY "${LIMN_STAGE}"
  MACOSX_BUNDLE_INFO_PLIST "${CMAKE_CURRENT_SOURCE_DIR}/Info.plist.in"
  MACOSX_BUNDLE_BUNDLE_VERSION "${PROJECT_VERSION}")
add_custom_command(TARGET limn-saver-bundle POST_BUILD
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/seal.sh" "$<TARGET_BUNDLE_DIR:limn-saver-bundle>" "${CMAKE_PREFIX_PATH}/lib"
  VERBATIM)
