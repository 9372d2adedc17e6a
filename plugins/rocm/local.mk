if BUILD_ROCM
plugin_LTLIBRARIES += plugins/rocm.la
plugins_rocm_la_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CFLAGS) -DLLD_PATH='"$(LLD)"'
plugins_rocm_la_LDFLAGS = $(PLUGIN_LINK_FLAGS)
plugins_rocm_la_LIBADD = plugins/llvm-common/libllvm-common.la libkernpipe.la $(LLVM_LIBS) -ldl -lm
plugins_rocm_la_SOURCES = \
	$(MATH_COMMON_FILES) \
	plugins/rocm/code_object.c \
	plugins/rocm/code_object.h \
	plugins/rocm/compiler.h \
	plugins/rocm/device.h \
	plugins/rocm/emit.c \
	plugins/rocm/emit_arguments.c \
	plugins/rocm/emit_math.c \
	plugins/rocm/emit_threads.c \
	plugins/rocm/emitter.h \
	plugins/rocm/guard_division.c \
	plugins/rocm/hip.c \
	plugins/rocm/hip.def \
	plugins/rocm/hip.h \
	plugins/rocm/keep_scalars.c \
	plugins/rocm/launcher.c \
	plugins/rocm/link.c \
	plugins/rocm/llvm_faults.c \
	plugins/rocm/lower_pointers.c \
	plugins/rocm/match_shuffles.c \
	plugins/rocm/matrices.c \
	plugins/rocm/own_ops.c \
	plugins/rocm/plugin.c \
	plugins/rocm/queue.c \
	plugins/rocm/shorten_functions.c \
	plugins/rocm/target.c \
	plugins/rocm/target.h \
	plugins/rocm/transfers.c
endif
