check_PROGRAMS += tests/conformance/conformance
tests_conformance_conformance_SOURCES = \
	tests/conformance/conformance.h \
	tests/conformance/emulator.c \
	tests/conformance/emulator.h \
	tests/conformance/features.c \
	tests/conformance/formulas.c \
	tests/conformance/launches.c \
	tests/conformance/main.c \
	tests/conformance/math.c \
	tests/conformance/matrices.c \
	tests/conformance/messages.c \
	tests/conformance/mirror.h \
	tests/conformance/mirrored.c \
	tests/conformance/trial.c
tests_conformance_conformance_CPPFLAGS = $(AM_CPPFLAGS) \
	-DKERNEL_FOLDER='"$(abs_top_srcdir)/tests/conformance/kernels"'
# The mirrored kernels must mean on the host what they mean on a device.
tests_conformance_conformance_CFLAGS = $(AM_CFLAGS) -fno-strict-aliasing -ffp-contract=off \
	-fsigned-char
tests_conformance_conformance_LDADD = libkernpipe.la -lm
tests_conformance_conformance_LDFLAGS = -no-install

CONFORMANCE_ON_CPU = \
	tests/conformance/cpu.sh \
	tests/conformance/cpu-avx2.sh \
	tests/conformance/cpu-sse2.sh
EXTRA_DIST += $(CONFORMANCE_ON_CPU) tests/conformance/accuracy tests/conformance/kernels

if BUILD_CLANG
if BUILD_CPU
TESTS += $(CONFORMANCE_ON_CPU)
endif
endif
