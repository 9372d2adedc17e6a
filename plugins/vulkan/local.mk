if BUILD_VULKAN
plugin_LTLIBRARIES += plugins/vulkan.la
plugins_vulkan_la_CPPFLAGS = $(AM_CPPFLAGS) $(VULKAN_CFLAGS)
plugins_vulkan_la_LDFLAGS = $(PLUGIN_LINK_FLAGS)
plugins_vulkan_la_LIBADD = libkernpipe.la $(VULKAN_LIBS) -lm
plugins_vulkan_la_SOURCES = plugins/vulkan/plugin.c
plugins_vulkan_la_SOURCES += plugins/vulkan/binary.h
plugins_vulkan_la_SOURCES += plugins/vulkan/compiler.h
plugins_vulkan_la_SOURCES += plugins/vulkan/describe.c
plugins_vulkan_la_SOURCES += plugins/vulkan/passes.def
plugins_vulkan_la_SOURCES += plugins/vulkan/traits.c
plugins_vulkan_la_SOURCES += plugins/vulkan/traits.h
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/arguments.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/control.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/emit.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/emitter.h
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/floats.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/integers.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/memory.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/module.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/module.h
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/threads.c
plugins_vulkan_la_SOURCES += plugins/vulkan/spirv/values.c
endif
