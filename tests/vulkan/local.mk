VULKAN_TESTS = tests/vulkan/mock.sh
EXTRA_DIST += $(VULKAN_TESTS) tests/vulkan/lavapipe.bash

if BUILD_VULKAN
check_PROGRAMS += tests/vulkan/hazard
tests_vulkan_hazard_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
tests_vulkan_hazard_LDADD = $(VULKAN_LIBS)

check_LTLIBRARIES += tests/vulkan/libmock.la
tests_vulkan_libmock_la_SOURCES = tests/vulkan/mock.h tests/vulkan/mock_device.c \
	tests/vulkan/mock_objects.c tests/vulkan/mock_queue.c
tests_vulkan_libmock_la_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
# Vulkan dictates the parameters.
tests_vulkan_libmock_la_CFLAGS = $(AM_CFLAGS) -Wno-unused-parameter
tests_vulkan_libmock_la_LDFLAGS = -avoid-version -rpath /nowhere
tests_vulkan_libmock_la_LIBADD = libkernpipe.la

check_PROGRAMS += tests/vulkan/launcher
tests_vulkan_launcher_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
tests_vulkan_launcher_LDADD = tests/vulkan/libmock.la libkernpipe.la
tests_vulkan_launcher_LDFLAGS = -no-install

TESTS += $(VULKAN_TESTS)
endif
