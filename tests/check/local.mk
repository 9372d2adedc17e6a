check_LTLIBRARIES += tests/check/wrong_pass.la
tests_check_wrong_pass_la_LDFLAGS = $(FIXTURE_LINK_FLAGS)
tests_check_wrong_pass_la_LIBADD = libkernpipe.la

CHECK_TESTS = tests/check/bugs.sh tests/check/conformance.sh tests/check/tools.sh
EXTRA_DIST += $(CHECK_TESTS) tests/check/bugs.cl tests/check/bugs.cu tests/check/samples.cu

if BUILD_CHECK
if BUILD_CLANG
TESTS += tests/check/bugs.sh tests/check/conformance.sh
if BUILD_CPU
TESTS += tests/check/tools.sh
endif
endif
endif
