# It reads the cache directly, so it links the core's objects. tools/dev fuzz sets FUZZ_LINK_FLAGS.
check_PROGRAMS += tests/fuzz/fuzz
tests_fuzz_fuzz_SOURCES = tests/fuzz/fuzz.h tests/fuzz/ir.c tests/fuzz/main.c tests/fuzz/npy.c \
	tests/fuzz/pipeline.c tests/fuzz/store.c tools/pipectl/npy.c tools/pipectl/npy_header.c
tests_fuzz_fuzz_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/core $(XXHASH_CFLAGS)
tests_fuzz_fuzz_LDADD = $(libkernpipe_la_OBJECTS) $(libkernpipe_la_LIBADD)
tests_fuzz_fuzz_LDFLAGS = $(FUZZ_LINK_FLAGS)
tests_fuzz_fuzz_DEPENDENCIES = $(libkernpipe_la_OBJECTS)

TESTS += tests/fuzz/replay.sh
EXTRA_DIST += tests/fuzz/findings tests/fuzz/replay.sh tests/fuzz/run tests/fuzz/seeds.py
