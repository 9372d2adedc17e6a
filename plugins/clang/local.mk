if BUILD_CLANG
plugin_LTLIBRARIES += plugins/clang.la
plugins_clang_la_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CFLAGS) \
	-DCLANG_PATH='"$(CLANG)"'
plugins_clang_la_LDFLAGS = $(PLUGIN_LINK_FLAGS)
plugins_clang_la_LIBADD = libkernpipe.la $(LLVM_LIBS) -lstdc++ -lm
plugins_clang_la_SOURCES = \
	$(PROCESS_FILES) \
	plugins/clang/atomics.c \
	plugins/clang/build.c \
	plugins/clang/builtins.h \
	plugins/clang/builtins_bits.c \
	plugins/clang/builtins_convert.c \
	plugins/clang/builtins_float_parts.c \
	plugins/clang/builtins_group.c \
	plugins/clang/builtins_integer.c \
	plugins/clang/builtins_launch.c \
	plugins/clang/builtins_math.c \
	plugins/clang/builtins_memory.c \
	plugins/clang/builtins_messages.c \
	plugins/clang/builtins_sub_group.c \
	plugins/clang/builtins_vector.c \
	plugins/clang/builtins_work_group.c \
	plugins/clang/calls.c \
	plugins/clang/compile.c \
	plugins/clang/diagnostics.c \
	plugins/clang/frontend.h \
	plugins/clang/functions.c \
	plugins/clang/globals.c \
	plugins/clang/importer.h \
	plugins/clang/instructions.c \
	plugins/clang/integers.c \
	plugins/clang/inner_variables.c \
	plugins/clang/layout.c \
	plugins/clang/leniency.c \
	plugins/clang/memory.c \
	plugins/clang/metadata.c \
	plugins/clang/module.c \
	plugins/clang/names.c \
	plugins/clang/parameters.c \
	plugins/clang/plugin.c \
	plugins/clang/pointer_spaces.c \
	plugins/clang/prepare.c \
	plugins/clang/source_types.c \
	plugins/clang/transfers.c \
	plugins/clang/values.c \
	plugins/clang/wide_integers.c

device_headerdir = $(pkgdatadir)/include
dist_device_header_DATA = \
	plugins/clang/include/cmath \
	plugins/clang/include/cuda.h \
	plugins/clang/include/cuda_bf16.h \
	plugins/clang/include/cuda_fp16.h \
	plugins/clang/include/cuda_runtime.h \
	plugins/clang/include/cuda_runtime_api.h \
	plugins/clang/include/device_functions.h \
	plugins/clang/include/device_launch_parameters.h \
	plugins/clang/include/kernpipe_cuda.h \
	plugins/clang/include/kernpipe_cuda_device.h \
	plugins/clang/include/kernpipe_cuda_math.h \
	plugins/clang/include/kernpipe_cuda_small_float.h \
	plugins/clang/include/kernpipe_cuda_types.h \
	plugins/clang/include/kernpipe_opencl.h \
	plugins/clang/include/kernpipe_opencl_lenient.h \
	plugins/clang/include/math.h \
	plugins/clang/include/math_constants.h \
	plugins/clang/include/vector_types.h
hip_headerdir = $(device_headerdir)/hip
dist_hip_header_DATA = \
	plugins/clang/include/hip/hip_bf16.h \
	plugins/clang/include/hip/hip_fp16.h \
	plugins/clang/include/hip/hip_runtime.h
endif
