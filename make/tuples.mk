# The benchmark of the tuples pass.

.PHONY: bench-tuples

bench:: bench-tuples

bench-tuples: plugin-aarch64 ## Moves in AArch64 tuple code: the cases and real intrinsics code
	@$(call bench_script,tuples.py,aarch64,bench)
