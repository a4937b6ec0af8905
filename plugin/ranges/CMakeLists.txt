if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE bank.cc forms.cc needs.cc ranges.cc reader.cc rewrite.cc starts.cc)
endif()
