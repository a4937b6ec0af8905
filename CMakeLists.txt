cmake_minimum_required(VERSION 3.18)
project(snug VERSION 0.1.0 LANGUAGES CXX)

set(SNUG_GCC gcc CACHE STRING "The GCC driver that will load the plugin")
option(BUILD_TESTING "Build the unit tests and the region replay program" ON)
option(SNUG_WERROR "Treat compiler warnings as errors" OFF)

# A packager's own flags replace the default optimization.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE -O2 CACHE STRING "Flags of a release build" FORCE)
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

include(cmake/InspectGcc.cmake)

add_subdirectory(sched)
add_subdirectory(plugin)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(testsuite/unit)
endif()
