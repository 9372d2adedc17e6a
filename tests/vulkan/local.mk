VULKAN_SOURCE_TESTS = tests/vulkan/system.sh tests/vulkan/conda.sh tests/vulkan/reduced.sh \
	tests/vulkan/alone.sh tests/vulkan/errors.sh tests/vulkan/wide.sh tests/vulkan/vectors.sh \
	tests/vulkan/tuned.sh
EXTRA_DIST += $(VULKAN_SOURCE_TESTS) tests/vulkan/mock.sh tests/vulkan/lavapipe.bash

if BUILD_VULKAN
check_PROGRAMS += tests/vulkan/hazard
tests_vulkan_hazard_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
tests_vulkan_hazard_LDADD = $(VULKAN_LIBS)

check_LTLIBRARIES += tests/vulkan/libmock.la
tests_vulkan_libmock_la_SOURCES = tests/vulkan/mock.h tests/vulkan/mock_device.c \
	tests/vulkan/mock_objects.c tests/vulkan/mock_queue.c tests/vulkan/shader.h \
	tests/vulkan/shader_compute.c tests/vulkan/shader_load.c tests/vulkan/shader_run.c
tests_vulkan_libmock_la_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
# Vulkan dictates the parameters.
tests_vulkan_libmock_la_CFLAGS = $(AM_CFLAGS) -Wno-unused-parameter
tests_vulkan_libmock_la_LDFLAGS = -avoid-version -rpath /nowhere
tests_vulkan_libmock_la_LIBADD = libkernpipe.la -lm

check_PROGRAMS += tests/vulkan/launcher
tests_vulkan_launcher_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
tests_vulkan_launcher_LDADD = tests/vulkan/libmock.la libkernpipe.la
tests_vulkan_launcher_LDFLAGS = -no-install

TESTS += tests/vulkan/mock.sh
if BUILD_CLANG
TESTS += $(VULKAN_SOURCE_TESTS)
endif
endif
