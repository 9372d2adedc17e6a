/* Included before every OpenCL C file. clang declares the language's own built-ins. */
#define __KERNPIPE__ 1
#ifndef __OPENCL_VERSION__
#define __OPENCL_VERSION__ 300
#endif

/* Many files use half without asking for it. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define __KP_INVARIANT(T) T __attribute__((overloadable, convergent)) kp_thread_invariant(T);
__KP_INVARIANT(char) __KP_INVARIANT(uchar) __KP_INVARIANT(short) __KP_INVARIANT(ushort)
__KP_INVARIANT(int) __KP_INVARIANT(uint) __KP_INVARIANT(long) __KP_INVARIANT(ulong)
__KP_INVARIANT(bool) __KP_INVARIANT(half) __KP_INVARIANT(float) __KP_INVARIANT(double)
#undef __KP_INVARIANT
