check_LTLIBRARIES += tests/raise/tensor_plugin.la
tests_raise_tensor_plugin_la_LDFLAGS = $(FIXTURE_LINK_FLAGS)
tests_raise_tensor_plugin_la_LIBADD = libkernpipe.la -lm

if BUILD_CLANG
if BUILD_CPU
check_PROGRAMS += tests/raise/launches
tests_raise_launches_LDADD = libkernpipe.la
TESTS += tests/raise/kernels.sh tests/raise/launches tests/raise/policy.sh
endif
endif
EXTRA_DIST += tests/raise/benchmark_cases.txt tests/raise/kernels tests/raise/kernels.sh \
	tests/raise/policy.sh tests/raise/raising.py tests/raise/random_kernels.py tests/raise/xla_runner.py
