if BUILD_VULKAN
plugin_LTLIBRARIES += plugins/vulkan.la
plugins_vulkan_la_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
plugins_vulkan_la_LDFLAGS = $(PLUGIN_LINK_FLAGS)
plugins_vulkan_la_LIBADD = libkernpipe.la $(VULKAN_LIBS) -lm
plugins_vulkan_la_SOURCES = \
	$(MATH_COMMON_FILES) \
	plugins/vulkan/binary.h \
	plugins/vulkan/compiler.h \
	plugins/vulkan/describe.c \
	plugins/vulkan/launcher/adapter.c \
	plugins/vulkan/launcher/adapter.h \
	plugins/vulkan/launcher/batch.c \
	plugins/vulkan/launcher/block.c \
	plugins/vulkan/launcher/device.c \
	plugins/vulkan/launcher/device.h \
	plugins/vulkan/launcher/dispatch.c \
	plugins/vulkan/launcher/driver.c \
	plugins/vulkan/launcher/features.c \
	plugins/vulkan/launcher/launcher.h \
	plugins/vulkan/launcher/memory.c \
	plugins/vulkan/launcher/products.c \
	plugins/vulkan/launcher/program.c \
	plugins/vulkan/launcher/queue.c \
	plugins/vulkan/launcher/queue.h \
	plugins/vulkan/launcher/transfer.c \
	plugins/vulkan/lower/access.c \
	plugins/vulkan/lower/access.h \
	plugins/vulkan/lower/array_layout.c \
	plugins/vulkan/lower/array_layout.h \
	plugins/vulkan/lower/check_loops.c \
	plugins/vulkan/lower/classes.c \
	plugins/vulkan/lower/classes.h \
	plugins/vulkan/lower/doubles.c \
	plugins/vulkan/lower/doubles.h \
	plugins/vulkan/lower/fit_arrays.c \
	plugins/vulkan/lower/form_matrices.c \
	plugins/vulkan/lower/index_arrays.c \
	plugins/vulkan/lower/lower_accesses.c \
	plugins/vulkan/lower/lower_floats.c \
	plugins/vulkan/lower/lower_functions.c \
	plugins/vulkan/lower/repeat_loops.c \
	plugins/vulkan/lower/rotate_loops.c \
	plugins/vulkan/lower/resolve_spaces.c \
	plugins/vulkan/lower/scope_barriers.c \
	plugins/vulkan/lower/spill_private.c \
	plugins/vulkan/matrices.c \
	plugins/vulkan/matrices.h \
	plugins/vulkan/passes.def \
	plugins/vulkan/plugin.c \
	plugins/vulkan/spirv/arguments.c \
	plugins/vulkan/spirv/control.c \
	plugins/vulkan/spirv/emit.c \
	plugins/vulkan/spirv/emitter.h \
	plugins/vulkan/spirv/floats.c \
	plugins/vulkan/spirv/integers.c \
	plugins/vulkan/spirv/matrices.c \
	plugins/vulkan/spirv/memory.c \
	plugins/vulkan/spirv/module.c \
	plugins/vulkan/spirv/module.h \
	plugins/vulkan/spirv/threads.c \
	plugins/vulkan/spirv/values.c \
	plugins/vulkan/traits.c \
	plugins/vulkan/traits.h
endif
