EXTRA_DIST += plugins/llvm-common/process.h

if BUILD_LLVM_COMMON
noinst_LTLIBRARIES += plugins/llvm-common/libllvm-common.la
plugins_llvm_common_libllvm_common_la_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CFLAGS)
plugins_llvm_common_libllvm_common_la_SOURCES = \
	plugins/llvm-common/arithmetic.c \
	plugins/llvm-common/compile.c \
	plugins/llvm-common/compile.h \
	plugins/llvm-common/control.c \
	plugins/llvm-common/memory.c \
	plugins/llvm-common/translate.c \
	plugins/llvm-common/translate.h \
	plugins/llvm-common/vector.c
endif
