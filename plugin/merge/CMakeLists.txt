# The merge pass. GCC 14 is the first with the RVV patterns that it reads.
if(SNUG_TARGET STREQUAL riscv AND SNUG_GCC_MAJOR GREATER_EQUAL 14)
  target_sources(snug-passes PRIVATE
    alias.cc checker.cc commit.cc cores.cc haifa.cc insn-model.cc merge.cc planner.cc region.cc
    renamer.cc reorderer.cc rtl-region.cc simulator.cc vtype.cc)
elseif(SNUG_TARGET STREQUAL riscv)
  target_sources(snug-passes PRIVATE absent.cc)
endif()
