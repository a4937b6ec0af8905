# cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER_LAUNCHER=ccache \
#   -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON

cmake_minimum_required(VERSION 3.18)
project(hello C)

find_package(Snug 0.1 REQUIRED)

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE Snug::snug)
