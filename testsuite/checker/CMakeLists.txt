# A plugin for the tests in snug.dg/checker. It has snug's transaction, and none of its passes.
add_library(snug-planted-edits MODULE EXCLUDE_FROM_ALL planted-edits.cc planted-flow.cc
  ../../plugin/driver/licence.cc)
set_target_properties(snug-planted-edits PROPERTIES PREFIX "" OUTPUT_NAME planted)
target_link_libraries(snug-planted-edits PRIVATE snug-gcc snug-passes snug-options)
