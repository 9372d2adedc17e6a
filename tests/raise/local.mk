check_LTLIBRARIES += tests/raise/tensor_plugin.la
tests_raise_tensor_plugin_la_LDFLAGS = $(FIXTURE_LINK_FLAGS)
tests_raise_tensor_plugin_la_LIBADD = libkernpipe.la -lm

if BUILD_CLANG
if BUILD_CPU
TESTS += tests/raise/kernels.sh
endif
endif
EXTRA_DIST += tests/raise/benchmark_cases.txt tests/raise/kernels tests/raise/kernels.sh \
	tests/raise/raising.py tests/raise/random_kernels.py tests/raise/xla_runner.py
