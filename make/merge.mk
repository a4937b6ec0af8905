# The merge pass's benchmark.

merge_python = env PYTHONPATH=tools:testsuite/generators python3
merge_compiler = $(call gcc_for,riscv64) $(BUILD)/riscv64/snug.so

.PHONY: bench-merge

bench:: bench-merge

bench-merge: plugin-riscv64 ## Measure the merge pass on RVV kernels; MERGE_FLAGS=--loops lists them
	@$(call with,check bench) $(merge_python) bench/merge_bench.py $(merge_compiler) $(MERGE_FLAGS)
