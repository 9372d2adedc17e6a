# This one calls the generator directly, so it links the core's objects, and lends them to plugins.
check_PROGRAMS += tests/library/generator
TESTS += tests/library/generator
tests_library_generator_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/core
tests_library_generator_LDADD = $(libkernpipe_la_OBJECTS) $(libkernpipe_la_LIBADD)
tests_library_generator_LDFLAGS = -export-dynamic
EXTRA_tests_library_generator_DEPENDENCIES = libkernpipe.la

check_PROGRAMS += tests/library/api
tests_library_api_LDADD = libkernpipe.la

EXTRA_DIST += tests/library/commands.sh tests/library/cpu.sh tests/library/kernels.py
EXTRA_DIST += tests/library/harness.py tests/library/neural.py tests/library/neural-cpu.sh
EXTRA_DIST += tests/library/neural-rocm.sh tests/library/neural-vulkan.sh
EXTRA_DIST += tests/library/tune.sh
EXTRA_DIST += tests/library/rocm.sh tests/library/vulkan.sh
if HAVE_MATH
if BUILD_CPU
TESTS += tests/library/api tests/library/commands.sh tests/library/cpu.sh
TESTS += tests/library/neural-cpu.sh
if BUILD_CLANG
TESTS += tests/library/tune.sh
endif
endif
if BUILD_VULKAN
TESTS += tests/library/vulkan.sh tests/library/neural-vulkan.sh
endif
if BUILD_ROCM
TESTS += tests/library/rocm.sh tests/library/neural-rocm.sh
endif
endif
