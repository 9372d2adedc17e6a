# The library's sources become IR in the way that the math library does, and the tarball likewise
# carries a copy for builds with no clang.
# Pattern rules need GNU make, as the order-only prerequisites do.
AUTOMAKE_OPTIONS = -Wno-portability
library_kernels =
library_kernels += data/library/attention.mlir
library_kernels += data/library/layer_norm.mlir
library_kernels += data/library/reduce.mlir
library_kernels += data/library/rms_norm.mlir
library_kernels += data/library/scan.mlir
library_kernels += data/library/softmax.mlir
library_headers = plugins/kernels/folds.cuh plugins/kernels/library.cuh plugins/kernels/rows.cuh

EXTRA_DIST += plugins/kernels/generate.sh $(library_headers) \
	$(library_kernels:data/library/%.mlir=plugins/kernels/%.cu)

if HAVE_MATH
kernel_librarydir = $(pkgdatadir)/library
kernel_library_DATA = $(library_kernels)
CLEANFILES += $(library_kernels)
endif

if GENERATE_MATH
data/library/%.mlir: plugins/kernels/%.cu $(library_headers) plugins/kernels/generate.sh \
		| pipectl$(EXEEXT) plugins/clang.la
	$(AM_V_GEN)$(MKDIR_P) data/library && . ./uninstalled.sh && \
		bash $(srcdir)/plugins/kernels/generate.sh ./pipectl$(EXEEXT) $< $@
else
data/library/%.mlir: plugins/kernels/generated/%.mlir
	$(AM_V_GEN)$(MKDIR_P) data/library && cat $< >$@.new && mv $@.new $@
endif

dist-hook: dist-kernel-library
.PHONY: dist-kernel-library
dist-kernel-library: $(library_kernels)
	$(MKDIR_P) $(distdir)/plugins/kernels/generated
	cp $^ $(distdir)/plugins/kernels/generated
