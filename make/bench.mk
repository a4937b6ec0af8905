# The benchmarks, all of which bench/run drives. "make bench NAME=x" is "make bench-x".
#
#   make bench NAME=liveness TARGET=aarch64 SNUG='top-cycles=3' ONLY='fftw3|nettle' ARGS='--half 1'
#   make bench NAME=compare ARGS="--with other/snug.so --with rematerialize=off"
#   make bench NAME=distribution TARGET=aarch64 ARGS='--half checking'
#
# SNUG holds more options for the plugin, ONLY picks inputs by a regular expression, and ARGS goes
# to the driver (try ARGS=--help). Results that do not depend on a changed file come from a cache.

# Set here, so that a NAME in the environment does not count.
NAME =
TARGET = s390x

# $(call bench_run,NAME,TARGET[,GROUP...]) runs a benchmark on that target's plugin.
bench_run = $(call with,$(call group_for,$(2)) $(3)) bench/run $(1) --gcc $(call gcc_for,$(2)) \
  --plugin $(BUILD)/$(2)/snug.so --snug='$(SNUG)' --only='$(ONLY)' $(ARGS)
benchmarks = $(addprefix bench-,arms liveness liveness-others compile-time heuristics llvm-variants \
  unseen spill-model merge tuples vector-loops distribution debug-info)

.PHONY: demo bench $(benchmarks) bench-avx2 bench-compare bench-demo replay

demo: plugin-s390x ## Count the spills in FFTW with and without snug, and run both builds
	@$(call bench_run,demo,s390x)

bench: $(or $(NAME:%=bench-%),$(benchmarks)) ## Run every benchmark, or NAME; bench/run --help lists them

bench-liveness bench-unseen bench-debug-info bench-llvm-variants bench-compare: plugin-$(TARGET)
	@$(call bench_run,$(@:bench-%=%),$(TARGET))

bench-liveness-others: plugin-aarch64 plugin-riscv64 plugin-x86_64
	@$(call bench_run,liveness,aarch64) --cpu neoverse-v2 --cpu cortex-a55
	@$(call bench_run,liveness,riscv64) --cpu sifive-u74 --cpu sifive-p670
	@$(call bench_run,liveness,x86_64) --cpu znver4 --cpu skylake

bench-compile-time: plugin-$(TARGET)
	@$(call bench_run,compile-time,$(TARGET),bench)

heuristic_targets = s390x aarch64 riscv64
bench-heuristics: $(heuristic_targets:%=plugin-%) ## Set the four heuristics beside LLVM's
	@$(foreach target,$(heuristic_targets),$(call bench_run,heuristics,$(target)) &&) true

bench-distribution: plugin-$(TARGET)
	@$(call bench_run,distribution,$(TARGET),bench)

# Not a part of "make bench", since only some machines can run it.
bench-avx2: plugin-x86_64 ## Time AVX2 kernels and interpreters, on an x86-64 machine
	@$(call bench_run,avx2,x86_64,bench)

bench-spill-model: replay
	@$(call bench_run,spill-model,s390x) --replay $(BUILD)/s390x/snug-replay

bench-tuples: plugin-aarch64
	@$(call bench_run,tuples,aarch64,bench)

bench-arms: $(TARGETS:%=plugin-%)
	@$(foreach target,$(TARGETS),$(call bench_run,arms,$(target),bench) &&) true

bench-vector-loops: plugin-aarch64 plugin-riscv64
	@$(foreach target,aarch64 riscv64,$(call bench_run,vector-loops,$(target),bench) &&) true

bench-merge: plugin-riscv64
	@$(call bench_run,merge,riscv64,bench) $(MERGE_FLAGS)

bench-demo: demo

# Builds snug-replay, which schedules saved regions.
replay: plugin-s390x
	@$(call with) cmake --build $(BUILD)/s390x -t snug-replay
