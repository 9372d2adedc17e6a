/* Included before every OpenCL C file. clang declares the language's own built-ins. */
#define __KERNPIPE__ 1
#ifndef __OPENCL_VERSION__
#define __OPENCL_VERSION__ 300
#endif

/* clang claims every extension that it knows. Without these, a file takes its portable path. */
#undef __IMAGE_SUPPORT__
#undef cl_amd_media_ops
#undef cl_amd_media_ops2
#undef cl_intel_bfloat16_conversions
#undef cl_intel_device_side_avc_motion_estimation
#undef cl_intel_subgroup_buffer_prefetch
#undef cl_khr_kernel_clock
#undef cl_khr_subgroup_named_barrier

/* Vendors' compilers take these unasked. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : enable
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#pragma clang diagnostic ignored "-Wreturn-mismatch"

/* Adreno's sub-groups have 64 lanes or more. Ignoring the attribute would give wrong results. */
#define qcom_reqd_sub_group_size(size) intel_reqd_sub_group_size(64)

#define __KP_INVARIANT(T) T __attribute__((overloadable, convergent)) kp_thread_invariant(T);
__KP_INVARIANT(char) __KP_INVARIANT(uchar) __KP_INVARIANT(short) __KP_INVARIANT(ushort)
__KP_INVARIANT(int) __KP_INVARIANT(uint) __KP_INVARIANT(long) __KP_INVARIANT(ulong)
__KP_INVARIANT(bool) __KP_INVARIANT(half) __KP_INVARIANT(float) __KP_INVARIANT(double)
#undef __KP_INVARIANT
