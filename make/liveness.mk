# The liveness pass's own benchmarks; bench.mk explains their variables.

.PHONY: replay bench-unseen bench-spill-model

bench:: bench-unseen bench-spill-model

replay: plugin-s390x ## Build build/s390x/snug-replay, which schedules saved regions
	@$(call with) cmake --build $(BUILD)/s390x -t snug-replay

bench-unseen: plugin-$(TARGET) ## Spills on code that the liveness pass was not tuned on
	@$(call bench_script,unseen.py,$(TARGET))

bench-spill-model: replay ## Predicted against real spills, and the distance from the optimum
	@$(call bench_script,spill_model.py,s390x) --replay $(BUILD)/s390x/snug-replay
