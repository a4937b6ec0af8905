# Debian and RPM packages, built from the source archive, and the proof that they work.
# docs/packaging.md describes each target.

debs = $(BUILD)/deb
clean_root = packaging/proof/clean-root
proof_sources = gmp mpfr4 zlib libsodium
fetch_source = $(call with) tools/setup/debian-fetch source

build_debs = $(call with,check packaging) packaging/build-debs "$(archive)" "$(1)" -J$(JOBS)

.PHONY: deb deb-lint deb-reproducible deb-root deb-test rpm prove rebuild boot recipe-tools

# The tests of packaging/recipes need more build systems.
check: recipe-tools
recipe-tools:
	@$(call with,check recipes) true

deb: dist ## Build the Debian packages into build/deb; docs/packaging.md has more targets
	@cmp -s "$(archive)" $(debs)/built-from || \
	  { $(call build_debs,$(debs)) && cp "$(archive)" $(debs)/built-from; }

# Run lintian on them.
deb-lint: deb
	$(call with,packaging) lintian --fail-on error,warning $(debs)/*.changes

# Build them again in another folder, and compare the bytes.
deb-reproducible: deb
	@$(call build_debs,$(debs)-again/elsewhere)
	@cd $(debs) && sha256sum *.deb *.dsc *.tar.xz | \
	  env -C ../deb-again/elsewhere sha256sum --check

deb-root: deb
	$(clean_root) add $$(ls $(debs)/*.deb | grep -v -e -dbgsym_)

# Run their autopkgtest in a clean root.
deb-test: deb-root
	$(clean_root) copy package $(debs)/snug-$(VERSION)/debian
	$(clean_root) run sh -c 'rm -rf snug && mkdir snug && mv package snug/debian && \
	  autopkgtest --no-built-binaries snug/ -- null'

# Build and test real libraries with them in a clean root; takes ARGS.
# A source package that the mirror lacks is taken from Debian 12. The table names each version.
prove: deb-root
	@set -e; for package in $(proof_sources); do \
	  source=$$($(fetch_source) $$package || $(fetch_source) $$package bookworm); \
	  $(clean_root) copy sources/$$package "$$source"; \
	done
	@$(clean_root) copy proof packaging/proof
	@$(clean_root) run env PYTHONPATH=/usr/share/snug python3 proof/prove.py --jobs $(JOBS) $(ARGS)

PACKAGES = $(shell sed '/^[a-z0-9]/!d; s/ .*//' packaging/proof/archive)
native = $(shell uname -m)
native_root = $(clean_root) --native

rebuild: plugin-$(native) ## Rebuild and test Debian's PACKAGES with and without snug; this resumes
	@set -e; for package in $(PACKAGES); do \
	  source=$$($(fetch_source) $$package); \
	  $(native_root) copy sources/$$package "$$source"; \
	done
	@$(native_root) build-dep $(PACKAGES:%=sources/%)
	@set -e; for part in plugin common; do \
	  $(call with,check) env DESTDIR=$(BUILD)/native-stage \
	    cmake --install $(BUILD)/$(native) --prefix /usr --component $$part; \
	done
	@$(native_root) overlay $(BUILD)/native-stage
	@$(native_root) copy proof packaging/proof
	@$(native_root) copy tools tools
	@$(native_root) run env PYTHONPATH=tools python3 proof/rebuild.py --jobs $(JOBS) $(PACKAGES)

MODES = default stress

boot: boot-s390x boot-aarch64 ## Build a small Linux in MODES, boot it, and check its crypto self-tests

boot-%: plugin-%
	@linux=$$($(fetch_source) linux) && $(call with,check kernel) packaging/proof/kernel/boot $* \
	  $(call gcc_for,$*) $(BUILD)/$*/snug.so "$$linux" $(BUILD)/linux/$* $(MODES)

# Build the RPM packages into build/rpm, with Debian's rpmbuild.
rpm: dist
	@rm -rf $(BUILD)/rpm && mkdir -p $(BUILD)/rpm/SOURCES && cp "$(archive)" $(BUILD)/rpm/SOURCES
	$(call with,check packaging) rpmbuild -ba --nodeps $(RPM_FLAGS) \
	  --define "_topdir $$(realpath $(BUILD)/rpm)" --load packaging/rpm/debian.macros \
	  packaging/rpm/snug.spec
