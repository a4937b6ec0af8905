if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE dead-stores.cc held-slots.cc reloads.cc)
endif()
