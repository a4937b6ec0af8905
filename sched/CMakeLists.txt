add_library(snug-sched STATIC
  pipeline.cc pressure.cc region.cc region-text.cc
  frames/fast-paths.cc trials/timing.cc trials/verdict.cc
  order/basic-orders.cc order/copies.cc order/cycle-model.cc order/greedy.cc
  order/latency-hiding.cc order/liveness-strategy.cc order/local-search.cc order/planner.cc
  ranges/assignment.cc ranges/coalescing.cc ranges/estimate.cc ranges/lives.cc ranges/min-cut.cc
  ranges/pieces.cc ranges/placement.cc ranges/plan.cc ranges/recurrences.cc ranges/register-file.cc
  ranges/remat.cc ranges/saves.cc
  spill/remat.cc spill/spill-model.cc spill/splits.cc)
target_include_directories(snug-sched PUBLIC "${PROJECT_SOURCE_DIR}")

# Only some targets need these two.
add_library(snug-colour STATIC EXCLUDE_FROM_ALL colour/colouring.cc)
target_link_libraries(snug-colour PUBLIC snug-sched)
add_library(snug-rvv STATIC EXCLUDE_FROM_ALL
  rvv/cores.cc rvv/planner.cc rvv/region.cc rvv/renamer.cc rvv/reorderer.cc rvv/simulator.cc)
target_link_libraries(snug-rvv PUBLIC snug-sched)
