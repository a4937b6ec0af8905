# Asks the driver SNUG_GCC about itself, and finds the headers that a plugin for it needs. Sets
#   SNUG_GCC_TRIPLET, SNUG_GCC_MAJOR   its target and major version
#   SNUG_GCC_PLUGIN_DIR                where it looks for plugins; the headers are below
#   SNUG_GCC_CC1                       its compiler proper
#   SNUG_TARGET                        the file of plugin/target/ that describes its target
#   SNUG_MATH_INCLUDE_DIRS             the folders of gmp.h, mpfr.h and mpc.h

function(snug_ask_gcc variable question)
  execute_process(COMMAND "${SNUG_GCC}" ${question}
    OUTPUT_VARIABLE answer RESULT_VARIABLE status OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT status EQUAL 0)
    get_filename_component(package "${SNUG_GCC}" NAME)
    if(package MATCHES "^(.+)-(g(cc|\\+\\+)(-[0-9]+)?)$")
      string(REPLACE "_" "-" package "${CMAKE_MATCH_2}-${CMAKE_MATCH_1}")
    endif()
    message(FATAL_ERROR "Cannot run '${SNUG_GCC} ${question}'. Install that compiler "
      "(Debian package: ${package}), or name a GCC driver with -DSNUG_GCC=DRIVER.")
  endif()
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

snug_ask_gcc(banner --version)
if(NOT banner MATCHES "Free Software Foundation")
  message(FATAL_ERROR "'${SNUG_GCC}' is not GCC. Name a GCC driver with -DSNUG_GCC=DRIVER.")
endif()
snug_ask_gcc(SNUG_GCC_TRIPLET -dumpmachine)
snug_ask_gcc(version -dumpversion)
snug_ask_gcc(SNUG_GCC_PLUGIN_DIR -print-file-name=plugin)
snug_ask_gcc(SNUG_GCC_CC1 -print-prog-name=cc1)
string(REGEX MATCH "^[0-9]+" SNUG_GCC_MAJOR "${version}")
if(SNUG_GCC_MAJOR LESS 12)
  message(FATAL_ERROR "snug needs GCC 12 or later, but '${SNUG_GCC}' is GCC ${version}.")
endif()

if(NOT EXISTS "${SNUG_GCC_PLUGIN_DIR}/include/gcc-plugin.h")
  set(package "gcc-${SNUG_GCC_MAJOR}-plugin-dev")
  if(NOT SNUG_GCC_TRIPLET MATCHES "^${CMAKE_HOST_SYSTEM_PROCESSOR}-")
    string(REPLACE "_" "-" package "${package}-${SNUG_GCC_TRIPLET}")
  endif()
  message(FATAL_ERROR "The plugin headers of '${SNUG_GCC}' are missing. "
    "Install ${package} (Debian) or gcc-plugin-devel (Fedora).")
endif()

set(SNUG_MATH_INCLUDE_DIRS "")
foreach(library gmp mpfr mpc)
  string(TOUPPER "${library}_INCLUDE_DIR" variable)
  find_path(${variable} ${library}.h)
  if(NOT EXISTS "${${variable}}/${library}.h")
    string(REPLACE "mpc" "libmpc" fedora_name ${library})
    message(FATAL_ERROR "GCC's plugin headers need ${library}.h. "
      "Install lib${library}-dev (Debian) or ${fedora_name}-devel (Fedora).")
  endif()
  list(APPEND SNUG_MATH_INCLUDE_DIRS "${${variable}}")
endforeach()

if(SNUG_GCC_TRIPLET MATCHES "^(s390|aarch64|riscv)")
  set(SNUG_TARGET ${CMAKE_MATCH_1})
elseif(SNUG_GCC_TRIPLET MATCHES "^(x86_64|i[3-7]86)")
  set(SNUG_TARGET x86)
else()
  set(SNUG_TARGET other)
endif()
message(STATUS "Building snug for GCC ${version}, ${SNUG_GCC_TRIPLET}")
