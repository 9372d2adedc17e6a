bin_PROGRAMS += pipectl
pipectl_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
pipectl_LDADD = tests/conformance/libsuite.la libkernpipe.la $(JANSSON_LIBS) -lm
pipectl_SOURCES =
pipectl_SOURCES += tools/pipectl/arguments.c
pipectl_SOURCES += tools/pipectl/bench.c
pipectl_SOURCES += tools/pipectl/compile.c
pipectl_SOURCES += tools/pipectl/conform.c
pipectl_SOURCES += tools/pipectl/devices.c
pipectl_SOURCES += tools/pipectl/faults.c
pipectl_SOURCES += tools/pipectl/geometry.c
pipectl_SOURCES += tools/pipectl/inspect.c
pipectl_SOURCES += tools/pipectl/library.c
pipectl_SOURCES += tools/pipectl/listings.c
pipectl_SOURCES += tools/pipectl/main.c
pipectl_SOURCES += tools/pipectl/npy.c
pipectl_SOURCES += tools/pipectl/npy.h
pipectl_SOURCES += tools/pipectl/npy_header.c
pipectl_SOURCES += tools/pipectl/number.c
pipectl_SOURCES += tools/pipectl/opt.c
pipectl_SOURCES += tools/pipectl/options.c
pipectl_SOURCES += tools/pipectl/output.c
pipectl_SOURCES += tools/pipectl/parts.c
pipectl_SOURCES += tools/pipectl/pipectl.h
pipectl_SOURCES += tools/pipectl/run.c
pipectl_SOURCES += tools/pipectl/tensors.c
pipectl_SOURCES += tools/pipectl/run.h
pipectl_SOURCES += tools/pipectl/variables.c

nodist_man_MANS = pipectl.1
EXTRA_DIST += tools/pipectl/pipectl.1.in
CLEANFILES += pipectl.1
pipectl.1: tools/pipectl/pipectl.1.in Makefile
	$(AM_V_GEN)sed -e 's|[@]VERSION@|$(VERSION)|' -e 's|[@]plugindir@|$(plugindir)|' \
	    -e 's|[@]pkgdatadir@|$(pkgdatadir)|' $(srcdir)/tools/pipectl/pipectl.1.in >$@
