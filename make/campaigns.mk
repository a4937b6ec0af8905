# The long searches for wrong code and crashes; docs/correctness.md describes them.
#
#   make soak [SEED=123]
#   make campaign NAME='mixed csmith' CROSS=riscv64 ARGS='--first 123 --count 1'
#   make campaign-execute CROSS=s390x ARGS='--modes stress --seed 2'
#
# CROSS picks the targets, and ARGS goes to testsuite/campaigns/run (try ARGS=--help).

NAME =
SEED =
CROSS = $(all_targets)
KERNELS = 2000
MERGE_SEEDS ?= 20
FUZZ_RUNS = 200000
GCC_VERSIONS = 12 13 14 15 16

campaign_tools = $(call with,check campaigns) \
  env PYTHONPATH=tools:bench:testsuite/campaigns:testsuite/generators:testsuite/lib
matrix_tools = tools/setup/toolchain --suite forky --with matrix
# $(call campaign,NAMES,TARGETS[,OPTIONS])
campaign = $(campaign_tools) testsuite/campaigns/run $(1) --targets $(2) \
  --gcc '$(call gcc_for,{target})' --plugin '$(BUILD)/{target}/snug.so' --jobs $(JOBS) $(3) $(ARGS)
plain_campaigns = $(addprefix campaign-,mixed execute compile vector kernels structs csmith limits \
  loops narrow wide walks joins asms vect torture torture-c++ fortran)
campaigns = $(plain_campaigns) \
  $(addprefix campaign-,i386 sve autovec debug tuples arms merge builds faults fuzz)

.PHONY: soak campaign campaigns $(campaigns) check-matrix bench-matrix reduce qemu-sme2 gcc-faults

soak: $(all_targets:%=plugin-%) qemu-sme2 ## Run a share of every campaign, with fresh seeds or SEED
	@$(campaign_tools) python3 testsuite/campaigns/soak.py $(BUILD)/soak --version $(GCC_VERSION) \
	  --plugin '$(BUILD)/{target}/snug.so' --jobs $(JOBS) $(SEED:%=--seed %) $(ARGS)

campaign: $(addprefix campaign-,$(or $(NAME),mixed)) ## Search for wrong code; docs/correctness.md lists each NAME

campaigns: $(campaigns) ## Run every campaign; this takes hours

$(plain_campaigns): campaign-%: $(CROSS:%=plugin-%)
	@$(call campaign,$*,$(CROSS))

campaign-i386: plugin-x86_64
	@$(call campaign,i386,x86_64)

campaign-sve: plugin-aarch64
	@$(call campaign,sve,aarch64)

campaign-autovec: plugin-riscv64
	@$(call campaign,autovec,riscv64)

campaign-debug: $(CROSS:%=plugin-%)
	@$(call campaign,debug-cases debug-corpus,$(CROSS))

campaign-tuples: plugin-aarch64 plugin-riscv64 qemu-sme2
	@$(call campaign,tuples,aarch64 riscv64,--count $(KERNELS))

campaign-arms: plugin-aarch64 plugin-riscv64 qemu-sme2
	@$(call campaign,arms,aarch64 riscv64,--count $(KERNELS))

campaign-merge: plugin-riscv64
	@$(call campaign,rvv rvv-real,riscv64,--count $(MERGE_SEEDS))

campaign-builds: $(TARGETS:%=plugin-%) plugin-aarch64 plugin-riscv64 qemu-sme2
	@status=0; $(foreach target,$(TARGETS),$(campaign_tools) testsuite/campaigns/builds \
	  $(BUILD)/results/$(target) $(call gcc_for,$(target)) $(BUILD)/$(target)/snug.so || status=1;) \
	  exit $$status
	@$(call campaign,vector-builds,aarch64 riscv64)

campaign-faults:
	@$(campaign_tools) python3 testsuite/campaigns/faults.py $(BUILD)/faults $(GCC_VERSION) $(ARGS)

campaign-fuzz: plugin-s390x
	@$(campaign_tools) testsuite/campaigns/fuzz/run $(BUILD)/fuzz $(call gcc_for,s390x) \
	  $(BUILD)/s390x/snug.so $(FUZZ_RUNS)

# Shrinks a failure into reduced.c. COMMAND is the one that its campaign printed.
reduce:
	@$(campaign_tools) python3 testsuite/campaigns/reduce.py $(COMMAND)

check-matrix: qemu-sme2 ## Build and test with GCC 12 to 16, on every target
	@$(matrix_tools) testsuite/campaigns/matrix $(BUILD)/matrix '$(GCC_VERSIONS)' '$(TARGETS)'

# The table of docs/gcc-faults.md: first the project's own GCC, then each of GCC_VERSIONS.
gcc-faults: plugin-s390x plugin-aarch64 plugin-riscv64
	@qemu=$$(tools/setup/debian-fetch binary qemu-user forky) && \
	  $(call with,check) env PATH="$$qemu/usr/bin:/usr/bin" SNUG_BUILD=$(BUILD) \
	  testsuite/gcc-faults/run '$(GCC_VERSION) $(GCC_VERSION)+snug'
	@echo
	@$(matrix_tools) testsuite/gcc-faults/run '$(GCC_VERSIONS)'

# The liveness pass's gains for TARGET, or the benchmark NAME, with other versions of GCC.
# check-matrix's plugins are not optimized, so they would spoil the compile time.
bench-matrix: GCC_VERSIONS = 15 16
bench-matrix:
	@set -e; for version in $(GCC_VERSIONS); do \
	  $(matrix_tools) make plugin-$(TARGET) BUILD=$(BUILD)/gcc-$$version GCC_VERSION=$$version; \
	  $(matrix_tools) bench/run $(or $(NAME),liveness) --gcc $(TARGET)-linux-gnu-gcc-$$version \
	    --plugin $(BUILD)/gcc-$$version/$(TARGET)/snug.so --only='$(ONLY)' $(ARGS); \
	done

# Debian 13's qemu cannot run SME2.
check: qemu-sme2
qemu-sme2:
	@tools/setup/debian-fetch binary qemu-user forky >/dev/null
