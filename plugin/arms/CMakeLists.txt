# The arms pass. It is built where the lane allocator is.
if(SNUG_GCC_MAJOR GREATER_EQUAL 14 AND SNUG_TARGET MATCHES "^(aarch64|riscv)$")
  target_sources(snug-passes PRIVATE arms.cc elements.cc halves.cc hoist.cc interpreter.cc shapes.cc)
elseif(SNUG_TARGET MATCHES "^(aarch64|riscv)$")
  target_sources(snug-passes PRIVATE absent.cc)
endif()
