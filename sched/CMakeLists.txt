add_library(snug-sched STATIC
  basic-orders.cc checker.cc copies.cc cycle-model.cc exact.cc greedy.cc latency-hiding.cc liveness-strategy.cc local-search.cc
  planner.cc pressure.cc region.cc region-text.cc repeats.cc spill-model.cc splits.cc)
target_include_directories(snug-sched PUBLIC "${PROJECT_SOURCE_DIR}")

add_executable(snug-replay EXCLUDE_FROM_ALL replay.cc)
target_link_libraries(snug-replay PRIVATE snug-sched)
