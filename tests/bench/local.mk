EXTRA_DIST += tests/bench/kernels
