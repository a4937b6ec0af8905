target_sources(snug-passes PRIVATE assignment.cc checker.cc comparison.cc equalities.cc evaluator.cc
  halves.cc in-place.cc known-values.cc low-bits.cc paths.cc relation.cc remarks.cc snapshot.cc values.cc
  whole-loads.cc)
