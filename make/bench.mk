# The benchmarks. Other files add theirs with a "bench::" rule.
#
#   make bench-liveness TARGET=aarch64 SNUG='top-cycles=3' ONLY='fftw3|nettle' ARGS='--half 1'
#   make bench-compile-time ARGS='--part corpus --skip-no-sched' ONLY=opus
#
# SNUG holds more options for the plugin, ONLY picks inputs by a regular expression, and ARGS goes
# to the script (try ARGS=--help). Results that do not depend on a changed file come from a cache.

TARGET = s390x

# $(call bench_script,SCRIPT,TARGET[,GROUP...]) runs a script in bench/ on that target's plugin.
bench_script = $(call with,$(call group_for,$(2)) $(3)) env PYTHONPATH=tools python3 bench/$(1) \
  --gcc $(call gcc_for,$(2)) --plugin $(BUILD)/$(2)/snug.so --snug='$(SNUG)' --only='$(ONLY)' $(ARGS)

.PHONY: bench bench-liveness bench-liveness-others bench-compile-time

bench:: bench-liveness bench-liveness-others bench-compile-time ## Run every benchmark

bench-liveness: plugin-$(TARGET) ## Spills and modelled cycles on the corpus, for TARGET
	@$(call bench_script,liveness.py,$(TARGET))

bench-liveness-others: plugin-aarch64 plugin-riscv64 plugin-x86_64
	@$(call bench_script,liveness.py,aarch64) --cpu neoverse-v2 --cpu cortex-a55
	@$(call bench_script,liveness.py,riscv64) --cpu sifive-u74 --cpu sifive-p670
	@$(call bench_script,liveness.py,x86_64) --cpu znver4 --cpu skylake

bench-compile-time: plugin-$(TARGET) ## The compiler's instructions and memory, with and without snug
	@$(call bench_script,compile_time.py,$(TARGET),bench)

.PHONY: bench-llvm-variants bench-programs

bench:: bench-programs bench-llvm-variants

bench-llvm-variants: plugin-$(TARGET) ## Rewrite the table of variants in docs/compared-with-llvm.md
	@$(call bench_script,llvm_variants.py,$(TARGET))

bench-programs: plugin-$(TARGET) ## Rewrite the tables of real programs in that page
	@$(call bench_script,dynamic.py,$(TARGET),check)
