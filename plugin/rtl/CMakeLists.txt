# The floor that all passes stand on.
target_sources(snug-passes PRIVATE alias.cc bindings.cc checker.cc comparison.cc constraints.cc
  effects.cc function-state.cc last-schedule.cc machine.cc markers.cc operands.cc relation.cc
  remarks.cc slots.cc snapshot.cc transaction.cc values.cc)
