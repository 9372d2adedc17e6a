# The math library is made from libclc by our own importer. The tarball carries a copy, for builds
# that lack either.
EXTRA_DIST += core/math/entries.cl core/math/generate.sh
dist_doc_DATA = core/math/NOTICE.libclc

if HAVE_MATH
pkgdata_DATA = data/math.mlir
CLEANFILES += data/math.mlir
endif

if GENERATE_MATH
data/math.mlir: core/math/entries.cl core/math/generate.sh $(LIBCLC) | pipectl$(EXEEXT) plugins/clang.la
	$(AM_V_GEN)$(MKDIR_P) data && . ./uninstalled.sh && \
		bash $(srcdir)/core/math/generate.sh '$(LLVM_BINDIR)' '$(LIBCLC)' ./pipectl$(EXEEXT) $@
else
data/math.mlir:
	$(AM_V_GEN)$(MKDIR_P) data && cat $(srcdir)/core/math/generated.mlir >$@.new && mv $@.new $@
endif

dist-hook: data/math.mlir
	cp data/math.mlir $(distdir)/core/math/generated.mlir
