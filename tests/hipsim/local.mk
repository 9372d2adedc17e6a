EXTRA_DIST += tests/hipsim/check.sh tests/hipsim/checks

if BUILD_ROCM
if BUILD_CLANG
TESTS += tests/hipsim/check.sh

# The -rpath makes libtool build a shared object, which it never installs from this list.
check_LTLIBRARIES += tests/hipsim/libamdhip64.la
tests_hipsim_libamdhip64_la_SOURCES = \
	tests/hipsim/isa/atomics.c \
	tests/hipsim/isa/atomics.h \
	tests/hipsim/isa/compare.c \
	tests/hipsim/isa/control.c \
	tests/hipsim/isa/decode.c \
	tests/hipsim/isa/dispatch.c \
	tests/hipsim/isa/float.c \
	tests/hipsim/isa/float.def \
	tests/hipsim/isa/integer.c \
	tests/hipsim/isa/integer.def \
	tests/hipsim/isa/isa.h \
	tests/hipsim/isa/lanes.c \
	tests/hipsim/isa/matrix.c \
	tests/hipsim/isa/memory.c \
	tests/hipsim/isa/operands.c \
	tests/hipsim/isa/scalar.c \
	tests/hipsim/isa/scalar.def \
	tests/hipsim/isa/vector.c \
	tests/hipsim/isa/vector.h \
	tests/hipsim/machine.c \
	tests/hipsim/machine.h \
	tests/hipsim/runtime/allocations.c \
	tests/hipsim/runtime/calls.c \
	tests/hipsim/runtime/devices.c \
	tests/hipsim/runtime/hip.h \
	tests/hipsim/runtime/launch.c \
	tests/hipsim/runtime/metadata.c \
	tests/hipsim/runtime/module.c \
	tests/hipsim/runtime/module.h \
	tests/hipsim/runtime/runtime.h \
	tests/hipsim/runtime/streams.c
tests_hipsim_libamdhip64_la_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CFLAGS)
tests_hipsim_libamdhip64_la_CFLAGS = $(AM_CFLAGS) -ffp-contract=off -frounding-math -fno-math-errno
tests_hipsim_libamdhip64_la_LIBADD = libkernpipe.la $(LLVM_LIBS) -lm
tests_hipsim_libamdhip64_la_LDFLAGS = -avoid-version -shared -Wl,-z,defs -rpath /nowhere
endif
endif
