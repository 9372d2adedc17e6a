check_PROGRAMS += tests/piglit/piglit
tests_piglit_piglit_SOURCES = \
	tests/piglit/main.c \
	tests/piglit/piglit.h \
	tests/piglit/read.c \
	tests/piglit/run.c \
	tests/piglit/values.c
tests_piglit_piglit_LDADD = libkernpipe.la -lm
tests_piglit_piglit_LDFLAGS = -no-install

EXTRA_DIST += \
	tests/piglit/cpu.sh \
	tests/piglit/known-failures.txt \
	tests/piglit/rocm.sh \
	tests/piglit/sample.bash \
	tests/piglit/vulkan.sh

if BUILD_CLANG
if BUILD_CPU
TESTS += tests/piglit/cpu.sh
endif
if BUILD_ROCM
TESTS += tests/piglit/rocm.sh
endif
if BUILD_VULKAN
TESTS += tests/piglit/vulkan.sh
endif
endif
