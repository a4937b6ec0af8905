# The lane allocator, which the tuples and arms passes share. It needs GCC 14's register filters.
if(SNUG_GCC_MAJOR GREATER_EQUAL 14 AND SNUG_TARGET MATCHES "^(aarch64|riscv)$")
  target_sources(snug-passes PRIVATE allocate.cc bank-${SNUG_TARGET}.cc
    constants.cc constraints.cc flow.cc forecast.cc graph.cc isolation.cc layout.cc references.cc
    rewrite.cc)
  set(solvers ${solvers} snug-colour PARENT_SCOPE)
  if(SNUG_TARGET STREQUAL riscv)
    target_sources(snug-passes PRIVATE bank-plain.cc)
  endif()
endif()
