# The front door. Each target sets up its own tools (tools/setup/toolchain), then calls CMake.

BUILD ?= build
GCC_VERSION ?= 14
all_targets = s390x aarch64 riscv64 x86_64
TARGETS ?= $(all_targets)
# One target runs at a time, and passes -jN on to its tools. Without -j they use every core.
default_jobs := $(or $(SNUG_JOBS),$(shell nproc))
JOBS ?= $(or $(patsubst -j%,%,$(filter -j%,$(MAKEFLAGS))),$(default_jobs))
export SNUG_JOBS = $(JOBS)
export CMAKE_BUILD_PARALLEL_LEVEL = $(JOBS)

# $(call with,GROUP...) runs a command where those groups of tools/setup/packages/ are installed.
with = tools/setup/toolchain $(addprefix --with ,$(1))
gcc_for = $(1)-linux-gnu-gcc-$(GCC_VERSION)
configure = cmake -S . -B $(BUILD)/$(1) -G Ninja --log-level=WARNING -DSNUG_WERROR=ON \
  -DSNUG_GCC=$(call gcc_for,$(2))
group_for = $(if $(filter s390x,$(1)),base,check)

.PHONY: help check check-host lint format docs unit-tests clean FORCE
.NOTPARALLEL:

# Lists the targets that have a "##" comment. The manual names the others where they are of use.
help:
	@sed -n 's/^\([a-z%-]*\):.*## \(.*\)/\1\t\2/p' $(MAKEFILE_LIST) | expand -t 20

configure-%: FORCE
	@$(call with,$(call group_for,$*)) $(call configure,$*,$*) -DBUILD_TESTING=OFF

plugin-%: configure-% ## Build build/%/snug.so, for % = s390x, aarch64, riscv64 or x86_64
	@$(call with,$(call group_for,$*)) cmake --build $(BUILD)/$* -j $(JOBS)

test-plugins-%: plugin-%
	@$(call with,check) cmake --build $(BUILD)/$* -j $(JOBS) -t snug-planted-edits

configure-unit:
	@$(call with,check) $(call configure,unit,x86_64) -DBUILD_TESTING=ON \
	  -DCMAKE_CXX_FLAGS='-O1 -fsanitize=address,undefined -fno-sanitize-recover=all'

unit-tests: configure-unit
	@$(call with,check) cmake --build $(BUILD)/unit -j $(JOBS) -t snug-unit-tests snug-list-options \
	  snug-replay

# TARGETS picks the DejaGnu runs; the tests of the tools need every plugin.
check: $(addprefix plugin-,$(all_targets)) $(TARGETS:%=test-plugins-%) unit-tests ## Build for every target and run all tests
	@$(call with,check) testsuite/run-tests $(BUILD) $(TARGETS)

# Follow the README's lines for this machine's own gcc, with no private root, and run the result.
check-host:
	@CXXFLAGS='-O0 -Werror' MAKEFLAGS= testsuite/follow-readme $(BUILD)/readme
	@testsuite/load-plugin gcc $(BUILD)/readme/out/snug.so

dejagnu-%: test-plugins-% ## Run DejaGnu for one target; TESTS=FOLDER.exp[=FILE.c] picks tests
	@mkdir -p $(BUILD)/results/$*
	@$(call with,check) env -C $(BUILD)/results/$* "$(CURDIR)/testsuite/runtest" \
	  $(call gcc_for,$*) ../../$*/snug.so $(TESTS)

lint: $(TARGETS:%=configure-%) configure-unit ## Run the linters; "make format" reformats
	@$(call with,check lint) tools/lint $(TARGETS:%=$(BUILD)/%) $(BUILD)/unit

# Reformat the C++ sources.
format:
	@$(call with,lint) tools/lint --fix

# Write docs/options.md from the table of options.
docs: configure-s390x
	@$(call with) cmake --build $(BUILD)/s390x -t snug-list-options
	@$(call with) $(BUILD)/s390x/snug-list-options > docs/options.md

clean: ## Remove all builds and results
	rm -rf $(BUILD)

include $(sort $(wildcard make/*.mk))
