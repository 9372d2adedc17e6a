check_PROGRAMS += tests/fuzz/kernels/fuzz
tests_fuzz_kernels_fuzz_SOURCES = \
	tests/fuzz/kernels/expressions.c \
	tests/fuzz/kernels/generator.h \
	tests/fuzz/kernels/host.c \
	tests/fuzz/kernels/main.c \
	tests/fuzz/kernels/statements.c \
	tests/fuzz/kernels/targets.c \
	tests/fuzz/kernels/targets.h
tests_fuzz_kernels_fuzz_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_FOLDER='"$(abs_top_srcdir)"'
tests_fuzz_kernels_fuzz_LDADD = tests/conformance/libsuite.la libkernpipe.la -ldl -lm
tests_fuzz_kernels_fuzz_LDFLAGS = -no-install
EXTRA_DIST += tests/fuzz/kernels/sample.sh

if BUILD_CHECK
if BUILD_CLANG
TESTS += tests/fuzz/kernels/sample.sh
endif
endif
