if(SNUG_TARGET STREQUAL other)
  return()
endif()

target_sources(snug-passes PRIVATE
  extensions/extensions.cc extensions/plan.cc
  frames/dispatch.cc frames/estimates.cc frames/fast-paths.cc frames/flow-model.cc
  frames/guards.cc frames/hoist.cc frames/needs.cc
  joins/casts.cc joins/exits.cc joins/joins.cc joins/motion.cc joins/pairs.cc
  joins/readers.cc joins/structs.cc joins/webs.cc joins/writers.cc
  liveness/allocator-hints.cc liveness/block-planner.cc liveness/haifa-run.cc liveness/invariants.cc
  liveness/liveness.cc liveness/region-builder.cc liveness/rematerialize.cc liveness/load-remat.cc
  liveness/block-splitter.cc
  pressure/register-model.cc
  ranges/bank.cc ranges/forms.cc ranges/frame.cc ranges/needs.cc ranges/ranges.cc
  ranges/reader.cc ranges/rewrite.cc ranges/sink.cc ranges/starts.cc
  reloads/dead-stores.cc reloads/held-slots.cc reloads/reloads.cc)
if(SNUG_TARGET MATCHES "s390|x86")
  target_sources(snug-passes PRIVATE halves/halves.cc)
endif()
if(SNUG_TARGET MATCHES s390)
  target_sources(snug-passes PRIVATE halves/products.cc)
endif()
