# The benchmark and the long test of the arms pass. tuples.mk defines lane_campaign and KERNELS.

.PHONY: bench-arms campaign-arms

bench:: bench-arms

bench-arms: $(TARGETS:%=plugin-%) ## Moves around if/else arms: the cases and real code
	@$(foreach target,$(TARGETS),$(call bench_script,arms.py,$(target),bench) &&) true

campaign-arms: plugin-aarch64 plugin-riscv64 qemu-sme2 ## Run KERNELS random branchy kernels for each vector ISA
	@$(lane_campaign) --branchy neon sve sme2 rvv rvv-m2 --with= \
	  --with='skip=liveness,merge tuple-registers=off tuple-fusion=off stress=1 -g'
