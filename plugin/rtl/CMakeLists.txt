# The floor that all passes stand on.
target_sources(snug-passes PRIVATE alias.cc bindings.cc blocks.cc changes.cc constraints.cc effects.cc
  flow-edit.cc function-state.cc last-schedule.cc known-widths.cc live-bits.cc markers.cc operands.cc register-rules.cc rematerializable.cc slots.cc
  stack-guard.cc transaction.cc)
