if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE register-model.cc)
endif()
