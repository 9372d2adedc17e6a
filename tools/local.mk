bin_PROGRAMS += pipectl
pipectl_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
pipectl_LDADD = tests/conformance/libsuite.la libkernpipe.la $(JANSSON_LIBS) -lm
pipectl_SOURCES = \
	tools/pipectl/arguments.c \
	tools/pipectl/bench.c \
	tools/pipectl/compile.c \
	tools/pipectl/conform.c \
	tools/pipectl/devices.c \
	tools/pipectl/doctor.c \
	tools/pipectl/faults.c \
	tools/pipectl/geometry.c \
	tools/pipectl/inspect.c \
	tools/pipectl/library.c \
	tools/pipectl/listings.c \
	tools/pipectl/main.c \
	tools/pipectl/npy.c \
	tools/pipectl/npy.h \
	tools/pipectl/npy_header.c \
	tools/pipectl/number.c \
	tools/pipectl/observer.h \
	tools/pipectl/opt.c \
	tools/pipectl/options.c \
	tools/pipectl/output.c \
	tools/pipectl/outputs.c \
	tools/pipectl/parts.c \
	tools/pipectl/pipectl.h \
	tools/pipectl/results.c \
	tools/pipectl/results.h \
	tools/pipectl/run.c \
	tools/pipectl/run.h \
	tools/pipectl/tensors.c \
	tools/pipectl/trace.c \
	tools/pipectl/tune.c \
	tools/pipectl/variables.c \
	tools/pipectl/verify.c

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
