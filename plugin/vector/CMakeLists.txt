# The lane allocator needs GCC 14's register filters, and merge its RVV patterns.
if(SNUG_GCC_MAJOR LESS 14 OR NOT SNUG_TARGET MATCHES "^(aarch64|riscv)$")
  return()
endif()

target_sources(snug-passes PRIVATE
  arms/arms.cc arms/elements.cc arms/halves.cc arms/hoist.cc arms/interpreter.cc arms/shapes.cc
  lanes/allocate.cc lanes/bank-${SNUG_TARGET}.cc lanes/calls.cc lanes/constants.cc
  lanes/constraints.cc lanes/estimate.cc lanes/flow.cc lanes/graph.cc lanes/isolation.cc
  lanes/references.cc lanes/rewrite.cc
  tuples/tiles.cc)
if(SNUG_TARGET STREQUAL aarch64)
  target_sources(snug-passes PRIVATE tuples/formation.cc tuples/fusion.cc tuples/fusion-hooks.cc
    tuples/guard.cc tuples/reuse.cc tuples/tuples.cc)
  set(solvers snug-colour PARENT_SCOPE)
else()
  target_sources(snug-passes PRIVATE lanes/bank-plain.cc tuples/groups.cc
    merge/alias.cc merge/haifa.cc merge/insn-model.cc merge/merge.cc merge/rtl-region.cc
    merge/vtype.cc)
  set(solvers snug-colour snug-rvv PARENT_SCOPE)
endif()
