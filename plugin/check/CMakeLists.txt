target_sources(snug-passes PRIVATE assignment.cc checker.cc comparison.cc equalities.cc evaluator.cc
  known-values.cc paths.cc relation.cc remarks.cc snapshot.cc values.cc)
