if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE bank.cc forms.cc needs.cc operations.cc ranges.cc reader.cc
    rewrite.cc sink.cc starts.cc)
endif()
