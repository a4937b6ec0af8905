.PHONY: demo

demo: plugin-s390x ## Count the spills in FFTW with and without snug, and run both builds
	@$(call bench_script,demo.py,s390x)
