# In a folder of its own, so that a test can load it alone.
check_LTLIBRARIES += tests/expand/base.la
tests_expand_base_la_SOURCES = tests/plugins/base.c
tests_expand_base_la_LDFLAGS = $(PLUGIN_LINK_FLAGS) -rpath $(plugindir)
tests_expand_base_la_LIBADD = libkernpipe.la

check_PROGRAMS += tests/expand/exact tests/expand/math
tests_expand_exact_SOURCES = tests/expand/exact.c tests/expand/subject.c tests/expand/subject.h
tests_expand_exact_LDADD = libkernpipe.la -lm
tests_expand_math_SOURCES = tests/expand/math.c tests/expand/subject.c tests/expand/subject.h
tests_expand_math_LDADD = libkernpipe.la -lm

TESTS += tests/expand/exact tests/expand/math tests/expand/base.sh
EXTRA_DIST += tests/expand/base.sh
