check_PROGRAMS += tests/bench/bench
tests_bench_bench_SOURCES = \
	tests/bench/bench.h \
	tests/bench/instance.c \
	tests/bench/job.c \
	tests/bench/job.h \
	tests/bench/main.c \
	tests/bench/measure_growth.c \
	tests/bench/measure_kernels.c \
	tests/bench/measure_memory.c \
	tests/bench/measure_startup.c \
	tests/bench/more_workloads.c \
	tests/bench/runner.h \
	tests/bench/runner_cuda.c \
	tests/bench/runner_kernpipe.c \
	tests/bench/support.c \
	tests/bench/workloads.c
tests_bench_bench_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS) \
	-DKERNEL_FOLDER='"$(abs_top_srcdir)/tests/bench/kernels"'
tests_bench_bench_LDADD = libkernpipe.la $(JANSSON_LIBS) -lm -ldl -lpthread
tests_bench_bench_LDFLAGS = -no-install

if HAVE_OPENCL
tests_bench_bench_SOURCES += tests/bench/runner_pocl.c
tests_bench_bench_CPPFLAGS += -DHAVE_OPENCL $(OPENCL_CFLAGS)
tests_bench_bench_LDADD += $(OPENCL_LIBS)
endif

check_PROGRAMS += tests/bench/gemm
tests_bench_gemm_SOURCES = tests/bench/gemm.c tests/bench/gemm.h tests/bench/gemm_peers.c
tests_bench_gemm_LDADD = libkernpipe.la -lm -ldl -lpthread
tests_bench_gemm_LDFLAGS = -no-install

# BENCH_FLAGS takes the options that `tests/bench/bench --help` lists.
.PHONY: bench
bench: all
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) tests/bench/bench$(EXEEXT)
	$(AM_V_at). ./uninstalled.sh && tests/bench/bench --json bench.json $(BENCH_FLAGS)

CLEANFILES += bench.json
EXTRA_DIST += tests/bench/figures.py tests/bench/neural.py
EXTRA_DIST += tests/bench/gpu-kit tests/bench/gpu-run tests/bench/gpu-steps
EXTRA_DIST += tests/bench/kernels tests/bench/kernels.py tests/bench/kernels.sh tests/bench/smoke.sh

if BUILD_CLANG
if BUILD_CPU
TESTS += tests/bench/kernels.sh tests/bench/smoke.sh
endif
endif
