ROCM_TESTS = \
	tests/rocm/api.sh \
	tests/rocm/conformance-gfx1100.sh \
	tests/rocm/conformance-gfx942.sh \
	tests/rocm/declarations.sh \
	tests/rocm/matrices.sh \
	tests/rocm/no_device.sh \
	tests/rocm/quality.sh \
	tests/rocm/refusals.sh \
	tests/rocm/targets.sh
EXTRA_DIST += $(ROCM_TESTS) \
	tests/rocm/all_kernels.sh \
	tests/rocm/common.bash \
	tests/rocm/every_op.py \
	tests/rocm/hip_builtins.cuh \
	tests/rocm/quality.py \
	tests/rocm/variety.cu

if BUILD_ROCM
if BUILD_CLANG
if BUILD_CPU
HIPSIM_FLAGS = -DHIPSIM_PATH='"$(abs_top_builddir)/tests/hipsim/.libs/libamdhip64.so"'

check_LTLIBRARIES += tests/rocm/libfirst_blocks.la
tests_rocm_libfirst_blocks_la_SOURCES = tests/rocm/first_blocks.c
tests_rocm_libfirst_blocks_la_LDFLAGS = -avoid-version -shared -rpath /nowhere
tests_rocm_libfirst_blocks_la_LIBADD = tests/hipsim/libamdhip64.la -ldl

check_PROGRAMS += tests/rocm/launcher
tests_rocm_launcher_CPPFLAGS = $(AM_CPPFLAGS) $(HIPSIM_FLAGS) \
	-DFIRST_BLOCKS_PATH='"$(abs_top_builddir)/tests/rocm/.libs/libfirst_blocks.so"'
tests_rocm_launcher_LDADD = tests/hipsim/libamdhip64.la libkernpipe.la
tests_rocm_launcher_LDFLAGS = -no-install

check_PROGRAMS += tests/rocm/workload
tests_rocm_workload_SOURCES = tests/rocm/workload.c tests/bench/instance.c tests/bench/job.c \
	tests/bench/more_workloads.c tests/bench/runner_kernpipe.c tests/bench/support.c \
	tests/bench/workloads.c
tests_rocm_workload_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS) $(HIPSIM_FLAGS)
tests_rocm_workload_LDADD = tests/hipsim/libamdhip64.la libkernpipe.la $(JANSSON_LIBS) -lm
tests_rocm_workload_LDFLAGS = -no-install

TESTS += $(ROCM_TESTS) tests/rocm/launcher

if BUILD_VULKAN
check_PROGRAMS += tests/rocm/orders tests/rocm/orders_with_llvm
tests_rocm_orders_CPPFLAGS = $(AM_CPPFLAGS) $(HIPSIM_FLAGS)
tests_rocm_orders_LDADD = libkernpipe.la
tests_rocm_orders_with_llvm_SOURCES = tests/rocm/orders.c
tests_rocm_orders_with_llvm_CPPFLAGS = $(tests_rocm_orders_CPPFLAGS) $(LLVM_CFLAGS) -DHOST_LINKS_LLVM
tests_rocm_orders_with_llvm_LDADD = libkernpipe.la $(LLVM_LIBS)
TESTS += tests/rocm/orders tests/rocm/orders_with_llvm
endif
endif
endif
endif
