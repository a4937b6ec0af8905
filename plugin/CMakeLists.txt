# The option table needs no GCC header, so tests and the manual can use it too.
add_library(snug-options STATIC options.cc driver/option-parser.cc)
target_include_directories(snug-options PUBLIC "${PROJECT_SOURCE_DIR}")

add_executable(snug-list-options EXCLUDE_FROM_ALL driver/list-options.cc)
target_link_libraries(snug-list-options PRIVATE snug-options)

# What every source that includes GCC's headers is compiled with. objcopy cannot edit LTO objects.
add_library(snug-gcc INTERFACE)
target_include_directories(snug-gcc INTERFACE "${PROJECT_SOURCE_DIR}")
target_include_directories(snug-gcc SYSTEM INTERFACE
  "${SNUG_GCC_PLUGIN_DIR}/include" ${SNUG_MATH_INCLUDE_DIRS})
target_compile_options(snug-gcc INTERFACE -fno-rtti -fno-exceptions -fno-lto)
target_compile_definitions(snug-gcc INTERFACE SNUG_VERSION="${PROJECT_VERSION}"
  SNUG_TARGET=${SNUG_TARGET})

add_library(snug-passes STATIC)
target_link_libraries(snug-passes PRIVATE snug-gcc)
target_precompile_headers(snug-passes PRIVATE compat.h)

# Each folder adds its sources to snug-passes, on the targets that it serves.
foreach(folder driver rtl check scalar vector target)
  add_subdirectory(${folder})
endforeach()

set(weakened "${CMAKE_CURRENT_BINARY_DIR}/libsnug-weak.a")
add_custom_command(OUTPUT "${weakened}"
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
    "-DCC1=${SNUG_GCC_CC1}" "-DINPUT=$<TARGET_FILE:snug-passes>" "-DOUTPUT=${weakened}"
    -P "${PROJECT_SOURCE_DIR}/cmake/WeakenGccSymbols.cmake"
  DEPENDS snug-passes "${PROJECT_SOURCE_DIR}/cmake/WeakenGccSymbols.cmake"
  VERBATIM)

add_library(snug MODULE driver/licence.cc "${weakened}")
set_target_properties(snug PROPERTIES PREFIX "" LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/snug.map")
target_link_libraries(snug PRIVATE
  -Wl,--whole-archive "${weakened}" -Wl,--no-whole-archive snug-options ${solvers} snug-sched)
target_link_options(snug PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/snug.map")

# Loading the shared C++ library would add about 1% to the compilation of a small file. GCC links
# it statically too. Setting -DSNUG_STATIC_CXX_LIBRARY=OFF replaces the check.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" SNUG_STATIC_CXX_LIBRARY)
if(SNUG_STATIC_CXX_LIBRARY)
  target_link_options(snug PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
  target_sources(snug PRIVATE driver/older-libc.cc)
  set_source_files_properties(driver/older-libc.cc PROPERTIES COMPILE_OPTIONS -fno-lto)
endif()
