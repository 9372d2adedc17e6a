if BUILD_CPU
plugin_LTLIBRARIES += plugins/cpu.la
plugins_cpu_la_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CFLAGS)
plugins_cpu_la_LDFLAGS = $(PLUGIN_LINK_FLAGS)
plugins_cpu_la_LIBADD = plugins/llvm-common/libllvm-common.la libkernpipe.la $(LLVM_LIBS) -lm
plugins_cpu_la_SOURCES = \
	$(MATH_COMMON_FILES) \
	plugins/cpu/compiler.h \
	plugins/cpu/device.h \
	plugins/cpu/emit.c \
	plugins/cpu/emit_x86.c \
	plugins/cpu/emit_x86.h \
	plugins/cpu/join_blocks.c \
	plugins/cpu/launcher.c \
	plugins/cpu/launcher.h \
	plugins/cpu/lower_division.c \
	plugins/cpu/lower_gathers.c \
	plugins/cpu/lower_masks.c \
	plugins/cpu/lower_matrices.c \
	plugins/cpu/memory.c \
	plugins/cpu/place_memory.c \
	plugins/cpu/plugin.c \
	plugins/cpu/pool.c \
	plugins/cpu/pool.h \
	plugins/cpu/prefetch.c \
	plugins/cpu/program.c \
	plugins/cpu/program.h \
	plugins/cpu/queue.c \
	plugins/cpu/shorten_functions.c \
	plugins/cpu/target.c \
	plugins/cpu/target.h \
	plugins/cpu/widen_masks.c \
	plugins/cpu/widen_masks.h
endif
