# The suite is part of pipectl too.
noinst_LTLIBRARIES += tests/conformance/libsuite.la
tests_conformance_libsuite_la_SOURCES = \
	tests/conformance/conformance.h \
	tests/conformance/emulator.c \
	tests/conformance/emulator.h \
	tests/conformance/features.c \
	tests/conformance/formulas.c \
	tests/conformance/launches.c \
	tests/conformance/math.c \
	tests/conformance/matrices.c \
	tests/conformance/messages.c \
	tests/conformance/mirror.h \
	tests/conformance/mirrored.c \
	tests/conformance/suite.c \
	tests/conformance/suite.h \
	tests/conformance/trial.c
# The mirrored kernels must mean on the host what they mean on a device.
tests_conformance_libsuite_la_CFLAGS = $(AM_CFLAGS) -fno-strict-aliasing -ffp-contract=off \
	-fsigned-char

check_PROGRAMS += tests/conformance/conformance
tests_conformance_conformance_SOURCES = tests/conformance/main.c
tests_conformance_conformance_CPPFLAGS = $(AM_CPPFLAGS) \
	-DKERNEL_FOLDER='"$(abs_top_srcdir)/tests/conformance/kernels"'
tests_conformance_conformance_LDADD = tests/conformance/libsuite.la libkernpipe.la -lm
tests_conformance_conformance_LDFLAGS = -no-install

# `pipectl conform` reads the kernels as IR, and so needs no clang. The tarball carries a copy.
conformance_kernels = \
	data/conformance/atomics.cu.mlir \
	data/conformance/barriers.cu.mlir \
	data/conformance/cuda.cu.mlir \
	data/conformance/features.cu.mlir \
	data/conformance/features.hip.mlir \
	data/conformance/flow.cu.mlir \
	data/conformance/math.cl.mlir \
	data/conformance/matrices.cu.mlir \
	data/conformance/memory.cu.mlir \
	data/conformance/messages.cl.mlir \
	data/conformance/messages.cu.mlir \
	data/conformance/numbers.cu.mlir \
	data/conformance/opencl.cl.mlir \
	data/conformance/opencl_groups.cl.mlir \
	data/conformance/pitfalls.cu.mlir \
	data/conformance/warps.cu.mlir
EXTRA_DIST += tests/conformance/generate.sh tests/conformance/sample.sh

if HAVE_MATH
conformancedir = $(pkgdatadir)/conformance
conformance_DATA = $(conformance_kernels)
CLEANFILES += $(conformance_kernels)
endif

if GENERATE_MATH
data/conformance/%.mlir: tests/conformance/kernels/% tests/conformance/generate.sh \
		$(wildcard $(srcdir)/tests/conformance/kernels/*.h) | pipectl$(EXEEXT) plugins/clang.la
	$(AM_V_GEN)$(MKDIR_P) data/conformance && . ./uninstalled.sh && \
		bash $(srcdir)/tests/conformance/generate.sh ./pipectl$(EXEEXT) $< $@
data/conformance/features.cu.mlir data/conformance/features.hip.mlir: \
	$(wildcard $(srcdir)/tests/conformance/kernels/features/*)
data/conformance/math.cl.mlir: tests/conformance/kernels/math.def
else
data/conformance/%.mlir: tests/conformance/generated/%.mlir
	$(AM_V_GEN)$(MKDIR_P) data/conformance && cat $< >$@.new && mv $@.new $@
endif

dist-hook: dist-conformance-kernels
.PHONY: dist-conformance-kernels
dist-conformance-kernels: $(conformance_kernels)
	$(MKDIR_P) $(distdir)/tests/conformance/generated
	cp $^ $(distdir)/tests/conformance/generated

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
