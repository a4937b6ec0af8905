target_sources(snug-passes PRIVATE assignment.cc checker.cc comparison.cc evaluator.cc halves.cc in-place.cc known-values.cc low-bits.cc whole-loads.cc
  paths.cc relation.cc remarks.cc snapshot.cc values.cc)
