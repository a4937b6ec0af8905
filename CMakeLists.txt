cmake_minimum_required(VERSION 3.18)
project(snug VERSION 0.2.0 LANGUAGES CXX)

set(SNUG_GCC gcc CACHE STRING "The GCC driver that will load the plugin")
option(BUILD_TESTING "Build the unit tests and the region replay program" ON)
option(SNUG_WERROR "Treat compiler warnings as errors" OFF)

# A packager's own flags replace the default optimization.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  add_compile_options(-O2)
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_compile_options(-Wall -Wextra $<$<BOOL:${SNUG_WERROR}>:-Werror>)
# GCC's assertions expand __FILE__, which would put the source folder into snug.so.
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

include(cmake/InspectGcc.cmake)

add_subdirectory(sched)
add_subdirectory(plugin)
add_subdirectory(tools/replay)
add_subdirectory(testsuite/checker)
add_subdirectory(packaging)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(testsuite/unit)
endif()
