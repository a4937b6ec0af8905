if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE alternatives.cc judge.cc measure.cc trial.cc)
endif()
