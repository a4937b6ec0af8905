# The long searches for wrong code and crashes; docs/correctness.md describes them.
#
#   make campaign-execute CROSS=s390x ARGS='--modes stress --seed 2'
#   make campaign-csmith CROSS=riscv64 ARGS='--first 123 --count 1'
#
# CROSS picks the targets, and ARGS goes to the script (try ARGS=--help).

CROSS = s390x aarch64 riscv64
GCC_VERSIONS = 12 13 14 15 16
FUZZ_RUNS = 200000

campaign_tools = $(call with,check campaigns) env PYTHONPATH=tools:testsuite/generators:bench
matrix_tools = tools/setup/toolchain --suite forky --with matrix
# $(call campaign,SCRIPT,ARGUMENTS) runs a script on every target, and fails if any run does.
campaign = status=0; for target in $(CROSS); do \
  $(campaign_tools) python3 testsuite/campaigns/$(1).py $(call gcc_for,$$target) \
    $(BUILD)/$$target/snug.so $(2) $(ARGS) || status=1; done; exit $$status
cross_plugins = $(CROSS:%=plugin-%)
campaigns = $(addprefix campaign-,execute compile vector kernels structs csmith debug builds \
  limits faults fuzz)

.PHONY: campaigns $(campaigns) check-matrix bench-matrix reduce

campaigns: $(campaigns) campaign-tuples campaign-arms campaign-merge ## Run every campaign; this takes hours

campaign-execute: $(cross_plugins) ## Run gcc.c-torture/execute through DejaGnu and qemu
	@$(call campaign,execute)

campaign-compile: $(cross_plugins) ## Compile gcc.c-torture/compile
	@$(call campaign,torture,compile)

campaign-vector: $(cross_plugins) ## Compile GCC's vector tests for each target
	@$(call campaign,torture,vector)

campaign-kernels: $(cross_plugins) ## Run random high-pressure kernels against GMP and MPFR
	@$(call campaign,random_programs,kernels --count 170)

campaign-structs: $(cross_plugins) ## Run random code that packs floats, against stock GCC
	@$(call campaign,random_programs,structs --count 20)

# About a tenth of the programs do not end in time.
campaign-csmith: $(cross_plugins) ## Run csmith's programs against stock GCC
	@$(call campaign,random_programs,csmith --count 570)

campaign-debug: $(cross_plugins) ## -fcompare-debug on the test cases and the corpus
	@$(call campaign,compare_debug,cases)
	@$(call campaign,compare_debug,corpus)

# The flags under which the vector passes are run.
vector_ways = -Os '-O1 only=arms,tuples,merge' '-O3 -funroll-loops -fcompare-debug' \
  '-fPIC -fstack-protector-all -fno-ipa-ra' '-fexceptions -fnon-call-exceptions -frounding-math' \
  '-ffixed-v9 -ffixed-v20 -fno-split-wide-types' '-fselective-scheduling -fmodulo-sched'

campaign-builds: $(TARGETS:%=plugin-%) qemu-sme2 ## Every way that people build, on every target
	@$(campaign_tools) true
	@SNUG_THOROUGH=1 $(MAKE) -k $(TARGETS:%=dejagnu-%) TESTS='builds.exp ways.exp'
	@set --; for way in $(vector_ways); do set -- "$$@" "--with=$$way stress=1"; done; \
	  $(lane_campaign) --count 25 --branchy neon sme2 rvv "$$@"

campaign-limits: $(cross_plugins) ## Time and memory on huge functions
	@$(call campaign,limits)

campaign-faults: ## Plant faults in a copy of snug, and see that they are caught
	@$(campaign_tools) python3 testsuite/campaigns/faults.py $(BUILD)/faults $(GCC_VERSION) $(ARGS)

campaign-fuzz: plugin-s390x ## Fuzz the region reader, the scheduler and the option parser
	@$(campaign_tools) testsuite/campaigns/fuzz/run $(BUILD)/fuzz $(call gcc_for,s390x) \
	  $(BUILD)/s390x/snug.so $(FUZZ_RUNS)

reduce: ## Shrink a campaign's failure into reduced.c; COMMAND is the one that it printed
	@$(campaign_tools) python3 testsuite/campaigns/reduce.py $(COMMAND)

check-matrix: qemu-sme2 ## Build and test with GCC 12 to 16, on every target
	@$(matrix_tools) testsuite/campaigns/matrix $(BUILD)/matrix '$(GCC_VERSIONS)' '$(TARGETS)'

bench-matrix: GCC_VERSIONS = 15 16
bench-matrix: ## The liveness pass's gains for TARGET on GCC 15 and 16, after check-matrix
	@$(foreach version,$(GCC_VERSIONS),$(matrix_tools) env PYTHONPATH=tools python3 bench/liveness.py \
	  --gcc $(TARGET)-linux-gnu-gcc-$(version) --only='$(ONLY)' \
	  --plugin $(BUILD)/matrix/gcc-$(version)/$(TARGET)/snug.so $(ARGS) &&) true

MERGE_SEEDS ?= 20
KERNELS = 2000
lane_campaign = $(call with,check) env GCC_VERSION=$(GCC_VERSION) \
  testsuite/generators/lanes/campaign.py --build $(BUILD) --count $(KERNELS)

.PHONY: campaign-arms campaign-tuples campaign-merge qemu-sme2

campaign-arms: plugin-aarch64 plugin-riscv64 qemu-sme2 ## Run KERNELS random branchy kernels for each vector ISA
	@$(lane_campaign) --branchy neon sve sme2 rvv rvv-m2 --with= \
	  --with='skip=liveness,merge tuple-registers=off tuple-fusion=off stress=1 -g'

campaign-merge: plugin-riscv64 ## Run real and generated RVV kernels under qemu, against stock
	@$(campaign_tools) python3 testsuite/campaigns/merge_campaign.py $(call gcc_for,riscv64) \
	  $(BUILD)/riscv64/snug.so $(MERGE_SEEDS)

campaign-tuples: plugin-aarch64 qemu-sme2 ## Run KERNELS random tuple kernels each for SME2, SVE and NEON
	@$(lane_campaign) sme2 sve neon --with= --with='stress=1 tuple-fusion=hooks'

# Debian 13's qemu cannot run SME2.
check: qemu-sme2
qemu-sme2:
	@tools/setup/debian-fetch binary qemu-user forky >/dev/null
