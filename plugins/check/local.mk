if BUILD_CHECK
plugin_LTLIBRARIES += plugins/check.la
plugins_check_la_LDFLAGS = $(PLUGIN_LINK_FLAGS)
plugins_check_la_LIBADD = libkernpipe.la
plugins_check_la_SOURCES = \
	plugins/check/access.c \
	plugins/check/clocks.c \
	plugins/check/clocks.h \
	plugins/check/control.c \
	plugins/check/decode.c \
	plugins/check/decode_access.c \
	plugins/check/launch.c \
	plugins/check/machine.h \
	plugins/check/name_objects.c \
	plugins/check/objects.c \
	plugins/check/objects.h \
	plugins/check/plugin.c \
	plugins/check/program.h \
	plugins/check/races.c \
	plugins/check/report.c \
	plugins/check/runner.c \
	plugins/check/runner.h \
	plugins/check/threads.c \
	plugins/check/values.c
endif
