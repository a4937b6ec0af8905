if(NOT SNUG_TARGET STREQUAL other)
  target_sources(snug-passes PRIVATE ${SNUG_TARGET}.cc)
endif()
# Older compilers have none of the instructions that these two targets' descriptions are about.
if(SNUG_TARGET STREQUAL other
    OR (SNUG_TARGET STREQUAL aarch64 AND SNUG_GCC_MAJOR LESS 14)
    OR (SNUG_TARGET STREQUAL riscv AND SNUG_GCC_MAJOR LESS 13))
  target_sources(snug-passes PRIVATE no-effects.cc)
else()
  target_sources(snug-passes PRIVATE ${SNUG_TARGET}-effects.cc)
endif()
if(SNUG_TARGET STREQUAL s390)
  target_sources(snug-passes PRIVATE s390-byte-compares.cc s390-spare-registers.cc s390-storage.cc)
endif()
