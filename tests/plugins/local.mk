# Without -rpath, libtool makes no shared object of a library that is not installed.
FIXTURE_LINK_FLAGS = $(PLUGIN_LINK_FLAGS) -rpath /nowhere

check_LTLIBRARIES += tests/plugins/fixture.la
tests_plugins_fixture_la_LDFLAGS = $(FIXTURE_LINK_FLAGS)
tests_plugins_fixture_la_LIBADD = libkernpipe.la -ldl

check_LTLIBRARIES += tests/plugins/noted.la
tests_plugins_noted_la_SOURCES = tests/plugins/fixture.c
tests_plugins_noted_la_CPPFLAGS = $(AM_CPPFLAGS) -DWITH_NOTE
tests_plugins_noted_la_LDFLAGS = $(FIXTURE_LINK_FLAGS) -Wl,--build-id=none
tests_plugins_noted_la_LIBADD = libkernpipe.la -ldl

check_LTLIBRARIES += tests/plugins/no_entry.la
tests_plugins_no_entry_la_LDFLAGS = $(FIXTURE_LINK_FLAGS)
