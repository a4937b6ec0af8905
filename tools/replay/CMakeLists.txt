# The plugin checks the real RTL. Outside GCC there are only plans to check, and the
# optimum to compare them with.
add_library(snug-plan-checker STATIC EXCLUDE_FROM_ALL exact.cc plan-checker.cc)
target_link_libraries(snug-plan-checker PUBLIC snug-sched)

add_executable(snug-replay EXCLUDE_FROM_ALL replay.cc)
target_link_libraries(snug-replay PRIVATE snug-plan-checker)
