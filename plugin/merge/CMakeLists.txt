# The merge pass. GCC 14 is the first with the RVV patterns that it reads.
if(SNUG_TARGET STREQUAL riscv AND SNUG_GCC_MAJOR GREATER_EQUAL 14)
  target_sources(snug-passes PRIVATE
    alias.cc haifa.cc insn-model.cc merge.cc restrict.cc rtl-region.cc vtype.cc)
  set(solvers ${solvers} snug-rvv PARENT_SCOPE)
elseif(SNUG_TARGET STREQUAL riscv)
  target_sources(snug-passes PRIVATE absent.cc)
endif()
