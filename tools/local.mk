bin_PROGRAMS += pipectl
pipectl_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
pipectl_LDADD = libkernpipe.la $(JANSSON_LIBS) -lm
pipectl_SOURCES =
pipectl_SOURCES += tools/pipectl/compile.c
pipectl_SOURCES += tools/pipectl/devices.c
pipectl_SOURCES += tools/pipectl/inspect.c
pipectl_SOURCES += tools/pipectl/listings.c
pipectl_SOURCES += tools/pipectl/main.c
pipectl_SOURCES += tools/pipectl/opt.c
pipectl_SOURCES += tools/pipectl/options.c
pipectl_SOURCES += tools/pipectl/output.c
pipectl_SOURCES += tools/pipectl/pipectl.h

nodist_man_MANS = pipectl.1
EXTRA_DIST += tools/pipectl/pipectl.1.in
CLEANFILES += pipectl.1
pipectl.1: tools/pipectl/pipectl.1.in Makefile
	$(AM_V_GEN)sed -e 's|[@]VERSION@|$(VERSION)|' -e 's|[@]plugindir@|$(plugindir)|' \
	    -e 's|[@]pkgdatadir@|$(pkgdatadir)|' $(srcdir)/tools/pipectl/pipectl.1.in >$@
