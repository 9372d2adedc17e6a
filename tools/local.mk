bin_PROGRAMS += pipectl
pipectl_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
pipectl_LDADD = tests/conformance/libsuite.la libkernpipe.la $(JANSSON_LIBS) -lm
pipectl_SOURCES =
pipectl_SOURCES += tools/pipectl/arguments.c
pipectl_SOURCES += tools/pipectl/bench.c
pipectl_SOURCES += tools/pipectl/compile.c
pipectl_SOURCES += tools/pipectl/conform.c
pipectl_SOURCES += tools/pipectl/devices.c
pipectl_SOURCES += tools/pipectl/doctor.c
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
pipectl_SOURCES += tools/pipectl/observer.h
pipectl_SOURCES += tools/pipectl/opt.c
pipectl_SOURCES += tools/pipectl/options.c
pipectl_SOURCES += tools/pipectl/output.c
pipectl_SOURCES += tools/pipectl/outputs.c
pipectl_SOURCES += tools/pipectl/results.c
pipectl_SOURCES += tools/pipectl/results.h
pipectl_SOURCES += tools/pipectl/parts.c
pipectl_SOURCES += tools/pipectl/pipectl.h
pipectl_SOURCES += tools/pipectl/run.c
pipectl_SOURCES += tools/pipectl/tensors.c
pipectl_SOURCES += tools/pipectl/tune.c
pipectl_SOURCES += tools/pipectl/trace.c
pipectl_SOURCES += tools/pipectl/run.h
pipectl_SOURCES += tools/pipectl/variables.c
pipectl_SOURCES += tools/pipectl/verify.c

nodist_man_MANS = pipectl.1
# As a man page it would get the programs' prefix.
library_mandir = $(mandir)/man3
library_man_DATA = kernpipe.3
EXTRA_DIST += tools/pipectl/pipectl.1.in docs/kernpipe.3.in tools/pipectl/completion.bash
CLEANFILES += pipectl.1 kernpipe.3
FILL_IN = sed -e 's|[@]VERSION@|$(VERSION)|' -e 's|[@]plugindir@|$(plugindir)|' \
	-e 's|[@]pkgdatadir@|$(pkgdatadir)|' -e 's|pipectl|$(PIPECTL_NAME)|g'
pipectl.1: tools/pipectl/pipectl.1.in Makefile
	$(AM_V_GEN)$(FILL_IN) $(srcdir)/tools/pipectl/pipectl.1.in >$@
kernpipe.3: docs/kernpipe.3.in Makefile
	$(AM_V_GEN)$(FILL_IN) $(srcdir)/docs/kernpipe.3.in >$@

# bash finds a completion by the name of its program, which --program-prefix changes.
completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(completiondir)"
	$(INSTALL_DATA) $(srcdir)/tools/pipectl/completion.bash "$(DESTDIR)$(completiondir)/$(PIPECTL_NAME)"
uninstall-hook:
	rm -f "$(DESTDIR)$(completiondir)/$(PIPECTL_NAME)"
