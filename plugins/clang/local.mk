EXTRA_DIST += plugins/clang/include/.clang-format

if BUILD_CLANG
plugin_LTLIBRARIES += plugins/clang.la
plugins_clang_la_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CFLAGS) \
	-DCLANG_PATH='"$(CLANG)"'
plugins_clang_la_LDFLAGS = $(PLUGIN_LINK_FLAGS)
plugins_clang_la_LIBADD = libkernpipe.la $(LLVM_LIBS) -lstdc++ -ldl -lm
plugins_clang_la_SOURCES = \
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
	plugins/clang/builtins_matrix.c \
	plugins/clang/builtins_memory.c \
	plugins/clang/builtins_messages.c \
	plugins/clang/builtins_sub_group.c \
	plugins/clang/builtins_vector.c \
	plugins/clang/builtins_work_group.c \
	plugins/clang/calls.c \
	plugins/clang/compile.c \
	plugins/clang/complaints.c \
	plugins/clang/cuda.c \
	plugins/clang/diagnostics.c \
	plugins/clang/frontend.h \
	plugins/clang/function_pointers.c \
	plugins/clang/functions.c \
	plugins/clang/globals.c \
	plugins/clang/host_code.c \
	plugins/clang/implied_headers.c \
	plugins/clang/importer.h \
	plugins/clang/instructions.c \
	plugins/clang/integers.c \
	plugins/clang/layout.c \
	plugins/clang/leniency.c \
	plugins/clang/memory.c \
	plugins/clang/metadata.c \
	plugins/clang/missing_casts.c \
	plugins/clang/module.c \
	plugins/clang/names.c \
	plugins/clang/opencl_options.c \
	plugins/clang/outline.c \
	plugins/clang/outline.h \
	plugins/clang/parameters.c \
	plugins/clang/plugin.c \
	plugins/clang/pointer_spaces.c \
	plugins/clang/prepare.c \
	plugins/clang/rewriting.c \
	plugins/clang/remarks.c \
	plugins/clang/repair.c \
	plugins/clang/repair.h \
	plugins/clang/source_types.c \
	plugins/clang/stand_ins.c \
	plugins/clang/tokens.c \
	plugins/clang/transfers.c \
	plugins/clang/values.c \
	plugins/clang/vendor_forms.c \
	plugins/clang/wide_integers.c

device_headerdir = $(pkgdatadir)/include
dist_device_header_DATA = \
	plugins/clang/include/builtin_types.h \
	plugins/clang/include/channel_descriptor.h \
	plugins/clang/include/cmath \
	plugins/clang/include/cooperative_groups.h \
	plugins/clang/include/cuComplex.h \
	plugins/clang/include/cuda.h \
	plugins/clang/include/cuda_bf16.h \
	plugins/clang/include/cuda_device_runtime_api.h \
	plugins/clang/include/cuda_fp16.h \
	plugins/clang/include/cuda_fp8.h \
	plugins/clang/include/cuda_pipeline.h \
	plugins/clang/include/cuda_pipeline_primitives.h \
	plugins/clang/include/cuda_profiler_api.h \
	plugins/clang/include/cuda_runtime.h \
	plugins/clang/include/cuda_runtime_api.h \
	plugins/clang/include/cuda_texture_types.h \
	plugins/clang/include/curand_kernel.h \
	plugins/clang/include/device_atomic_functions.h \
	plugins/clang/include/device_functions.h \
	plugins/clang/include/device_launch_parameters.h \
	plugins/clang/include/device_types.h \
	plugins/clang/include/driver_functions.h \
	plugins/clang/include/driver_types.h \
	plugins/clang/include/hiprand_kernel.h \
	plugins/clang/include/host_defines.h \
	plugins/clang/include/kernpipe_complex.h \
	plugins/clang/include/kernpipe_cuda.h \
	plugins/clang/include/kernpipe_cuda_all.h \
	plugins/clang/include/kernpipe_cuda_device.h \
	plugins/clang/include/kernpipe_cuda_intrinsics.h \
	plugins/clang/include/kernpipe_cuda_lenient.h \
	plugins/clang/include/kernpipe_cuda_math.h \
	plugins/clang/include/kernpipe_cuda_refused.h \
	plugins/clang/include/kernpipe_cuda_rounding.h \
	plugins/clang/include/kernpipe_cuda_small_float.h \
	plugins/clang/include/kernpipe_cuda_special.h \
	plugins/clang/include/kernpipe_cuda_start.h \
	plugins/clang/include/kernpipe_cuda_std.h \
	plugins/clang/include/kernpipe_cuda_types.h \
	plugins/clang/include/kernpipe_fft_types.h \
	plugins/clang/include/kernpipe_opencl.h \
	plugins/clang/include/kernpipe_opencl_lenient.h \
	plugins/clang/include/kernpipe_random.h \
	plugins/clang/include/kernpipe_runtime_api.h \
	plugins/clang/include/kernpipe_torch.h \
	plugins/clang/include/kernpipe_torch_device.h \
	plugins/clang/include/math.h \
	plugins/clang/include/math_constants.h \
	plugins/clang/include/math_functions.h \
	plugins/clang/include/sm_20_atomic_functions.h \
	plugins/clang/include/sm_30_intrinsics.h \
	plugins/clang/include/sm_32_intrinsics.h \
	plugins/clang/include/sm_60_atomic_functions.h \
	plugins/clang/include/sm_61_intrinsics.h \
	plugins/clang/include/texture_fetch_functions.h \
	plugins/clang/include/texture_types.h \
	plugins/clang/include/vector_functions.h \
	plugins/clang/include/kernpipe_wmma.h \
	plugins/clang/include/mma.h \
	plugins/clang/include/vector_types.h
rocwmma_headerdir = $(device_headerdir)/rocwmma
dist_rocwmma_header_DATA = plugins/clang/include/rocwmma/rocwmma.hpp
hiprand_headerdir = $(device_headerdir)/hiprand
dist_hiprand_header_DATA = plugins/clang/include/hiprand/hiprand_kernel.h
aten_headerdir = $(device_headerdir)/ATen
dist_aten_header_DATA = plugins/clang/include/ATen/ATen.h
aten_cuda_headerdir = $(aten_headerdir)/cuda
dist_aten_cuda_header_DATA = plugins/clang/include/ATen/cuda/CUDAContext.h
torch_headerdir = $(device_headerdir)/torch
dist_torch_header_DATA = \
	plugins/clang/include/torch/all.h \
	plugins/clang/include/torch/extension.h \
	plugins/clang/include/torch/script.h \
	plugins/clang/include/torch/torch.h \
	plugins/clang/include/torch/types.h
hip_headerdir = $(device_headerdir)/hip
dist_hip_header_DATA = \
	plugins/clang/include/hip/device_functions.h \
	plugins/clang/include/hip/hip_bf16.h \
	plugins/clang/include/hip/hip_bfloat16.h \
	plugins/clang/include/hip/hip_common.h \
	plugins/clang/include/hip/hip_complex.h \
	plugins/clang/include/hip/hip_cooperative_groups.h \
	plugins/clang/include/hip/hip_ext.h \
	plugins/clang/include/hip/hip_fp16.h \
	plugins/clang/include/hip/hip_math_constants.h \
	plugins/clang/include/hip/hip_runtime.h \
	plugins/clang/include/hip/hip_runtime_api.h \
	plugins/clang/include/hip/hip_vector_types.h \
	plugins/clang/include/hip/math_functions.h
group_headerdir = $(device_headerdir)/cooperative_groups
dist_group_header_DATA = \
	plugins/clang/include/cooperative_groups/memcpy_async.h \
	plugins/clang/include/cooperative_groups/reduce.h \
	plugins/clang/include/cooperative_groups/scan.h
libcu_headerdir = $(device_headerdir)/cuda
dist_libcu_header_DATA = \
	plugins/clang/include/cuda/atomic \
	plugins/clang/include/cuda/barrier \
	plugins/clang/include/cuda/pipeline
libcu_std_headerdir = $(device_headerdir)/cuda/std
dist_libcu_std_header_DATA = \
	plugins/clang/include/cuda/std/algorithm \
	plugins/clang/include/cuda/std/array \
	plugins/clang/include/cuda/std/atomic \
	plugins/clang/include/cuda/std/bit \
	plugins/clang/include/cuda/std/cassert \
	plugins/clang/include/cuda/std/cfloat \
	plugins/clang/include/cuda/std/climits \
	plugins/clang/include/cuda/std/cmath \
	plugins/clang/include/cuda/std/complex \
	plugins/clang/include/cuda/std/cstddef \
	plugins/clang/include/cuda/std/cstdint \
	plugins/clang/include/cuda/std/cstdlib \
	plugins/clang/include/cuda/std/functional \
	plugins/clang/include/cuda/std/limits \
	plugins/clang/include/cuda/std/tuple \
	plugins/clang/include/cuda/std/type_traits \
	plugins/clang/include/cuda/std/utility
endif
