# The tuples pass. It is built where the lane allocator is.
if(SNUG_TARGET STREQUAL aarch64 AND SNUG_GCC_MAJOR GREATER_EQUAL 14)
  target_sources(snug-passes PRIVATE formation.cc fusion.cc fusion-hooks.cc guard.cc reuse.cc
    tiles.cc tuples.cc)
elseif(SNUG_TARGET STREQUAL riscv AND SNUG_GCC_MAJOR GREATER_EQUAL 14)
  target_sources(snug-passes PRIVATE groups.cc tiles.cc)
elseif(SNUG_TARGET MATCHES "^(aarch64|riscv)$")
  target_sources(snug-passes PRIVATE absent.cc)
endif()
