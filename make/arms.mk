# The benchmark of the arms pass.

.PHONY: bench-arms

bench:: bench-arms

bench-arms: $(TARGETS:%=plugin-%) ## Moves around if/else arms: the cases and real code
	@$(foreach target,$(TARGETS),$(call bench_script,arms.py,$(target),bench) &&) true
