# What gets installed. The component "plugin" belongs to one compiler; "common" and "compare" are
# the same for all.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(SNUG_PLUGIN_DIR "" CACHE PATH "Where snug.so and the specs files go, if not into GCC's folders")

if(SNUG_PLUGIN_DIR)
  get_filename_component(plugin_dir "${SNUG_PLUGIN_DIR}" ABSOLUTE)
  if(plugin_dir MATCHES "[#\n]")
    message(FATAL_ERROR "A specs file cannot name '${plugin_dir}'. "
      "Choose a SNUG_PLUGIN_DIR without '#' or a line break.")
  endif()
  set(specs_dir "${plugin_dir}")
  set(moved_dir "${plugin_dir}")
  string(REGEX REPLACE "([^A-Za-z0-9/._+-])" "\\\\\\1" escaped "${plugin_dir}")
  set(find_plugin "-iplugindir=${escaped}")
else()
  get_filename_component(plugin_dir "${SNUG_GCC_PLUGIN_DIR}" ABSOLUTE)
  # The driver searches the folder above for specs files.
  get_filename_component(specs_dir "${plugin_dir}" DIRECTORY)
  set(moved_dir "")
  set(find_plugin "%{!iplugindir*:%:find-plugindir()}")
endif()

configure_file(snug.specs.in snug.specs.in @ONLY)
configure_file(snug-archive.specs.in snug-archive.specs.in COPYONLY)
add_custom_command(OUTPUT snug.specs snug-warn.specs snug-archive.specs
  COMMAND "${CMAKE_COMMAND}" "-DPLUGIN=$<TARGET_FILE:snug>"
    -P "${PROJECT_SOURCE_DIR}/cmake/WriteSpecs.cmake"
  DEPENDS snug "${CMAKE_CURRENT_BINARY_DIR}/snug.specs.in"
    "${CMAKE_CURRENT_BINARY_DIR}/snug-archive.specs.in" "${PROJECT_SOURCE_DIR}/cmake/WriteSpecs.cmake"
  VERBATIM)

configure_file(man/snug.7.in snug.7.in @ONLY)
configure_file(man/snug-compare.1.in snug-compare.1 @ONLY)
add_custom_command(OUTPUT snug.7
  COMMAND snug-list-options --man snug.7.in snug.7
  DEPENDS snug-list-options "${CMAKE_CURRENT_BINARY_DIR}/snug.7.in"
  VERBATIM)
add_custom_target(snug-data ALL DEPENDS snug.specs snug-warn.specs snug-archive.specs snug.7)

configure_file(SnugConfig.cmake.in SnugConfig.cmake @ONLY)
write_basic_package_version_file(SnugConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

set(built "${CMAKE_CURRENT_BINARY_DIR}")
install(TARGETS snug LIBRARY DESTINATION "${plugin_dir}" COMPONENT plugin)
install(FILES "${built}/snug.specs" "${built}/snug-warn.specs"
  DESTINATION "${specs_dir}" COMPONENT plugin)

install(FILES "${built}/snug-archive.specs" distribution/buildflags.conf distribution/macros.snug
  DESTINATION "${CMAKE_INSTALL_DATADIR}/snug" COMPONENT common)
install(FILES "${built}/snug.7" DESTINATION "${CMAKE_INSTALL_MANDIR}/man7" COMPONENT common)
install(FILES "${built}/SnugConfig.cmake" "${built}/SnugConfigVersion.cmake"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/cmake/Snug" COMPONENT common)

# Python finds the package beside the script that the link leads to, under any prefix.
set(tool_dir "${CMAKE_INSTALL_DATADIR}/snug")
file(RELATIVE_PATH script
  "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/snug/snug-compare")
file(CREATE_LINK "${script}" "${built}/snug-compare" SYMBOLIC)
install(PROGRAMS ../tools/snug-compare DESTINATION "${tool_dir}" COMPONENT compare)
install(DIRECTORY ../tools/snug_compare DESTINATION "${tool_dir}" COMPONENT compare
  PATTERN __pycache__ EXCLUDE)
install(FILES "${built}/snug-compare" DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT compare)
install(FILES "${built}/snug-compare.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1"
  COMPONENT compare)

add_custom_target(uninstall
  COMMAND "${CMAKE_COMMAND}" -P "${PROJECT_SOURCE_DIR}/cmake/Uninstall.cmake"
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" VERBATIM)

add_custom_target(installcheck
  COMMAND sh -c [[set -f; exec "$0" "$1" "$DESTDIR$2" $TESTS]]
    "${PROJECT_SOURCE_DIR}/testsuite/runtest" "${SNUG_GCC}" "${plugin_dir}/snug.so"
  USES_TERMINAL VERBATIM)
