check_PROGRAMS += tests/piglit/piglit
tests_piglit_piglit_SOURCES = \
	tests/piglit/main.c \
	tests/piglit/piglit.h \
	tests/piglit/read.c \
	tests/piglit/run.c \
	tests/piglit/values.c
tests_piglit_piglit_LDADD = libkernpipe.la -lm
tests_piglit_piglit_LDFLAGS = -no-install
