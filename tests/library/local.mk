# This one calls the generator directly, so it links the core's objects, and lends them to plugins.
check_PROGRAMS += tests/library/generator
TESTS += tests/library/generator
tests_library_generator_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/core
tests_library_generator_LDADD = $(libkernpipe_la_OBJECTS) $(libkernpipe_la_LIBADD)
tests_library_generator_LDFLAGS = -export-dynamic
EXTRA_tests_library_generator_DEPENDENCIES = libkernpipe.la

EXTRA_DIST += tests/library/cpu.sh tests/library/kernels.py
if BUILD_CPU
if HAVE_MATH
TESTS += tests/library/cpu.sh
endif
endif
