# The benchmark and the long test of the tuples pass.

KERNELS = 2000
lane_campaign = $(call with,check) env GCC_VERSION=$(GCC_VERSION) \
  testsuite/generators/lanes/campaign.py --build $(BUILD) --count $(KERNELS)

.PHONY: bench-tuples campaign-tuples qemu-sme2

bench:: bench-tuples

bench-tuples: plugin-aarch64 ## Moves in AArch64 tuple code: the cases and real intrinsics code
	@$(call bench_script,tuples.py,aarch64,bench)

campaign-tuples: plugin-aarch64 qemu-sme2 ## Run KERNELS random tuple kernels each for SME2, SVE and NEON
	@$(lane_campaign) sme2 sve neon --with= --with='stress=1 tuple-fusion=hooks'

# Debian 13's qemu cannot run SME2.
check: qemu-sme2
qemu-sme2:
	@tools/setup/debian-fetch binary qemu-user forky >/dev/null
