# The floor that all passes stand on.
target_sources(snug-passes PRIVATE alias.cc checker.cc comparison.cc constraints.cc effects.cc
  function-state.cc machine.cc operands.cc relation.cc slots.cc snapshot.cc transaction.cc values.cc)
