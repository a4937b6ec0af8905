if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE
    block-planner.cc haifa-run.cc liveness.cc region-builder.cc register-model.cc
    rematerialize.cc)
endif()
