if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE
    allocator-hints.cc block-planner.cc haifa-run.cc invariants.cc liveness.cc region-builder.cc
    rematerialize.cc rereads.cc split-ranges.cc)
endif()
