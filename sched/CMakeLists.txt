add_library(snug-sched STATIC region.cc)
target_include_directories(snug-sched PUBLIC "${PROJECT_SOURCE_DIR}")
