// For clang -O2 on each target: loops that LLVM rewrites into wide sums, intrinsics and tables.
#ifdef __OPENCL_C_VERSION__
#define KERNEL kernel void optimized(global int *report, int zero)
#define THREAD get_local_id(0)
#define THREADS get_local_size(0)
#elif defined __AMDGCN__
#define KERNEL __attribute__((global)) void optimized(int *report, int zero)
#define THREAD __builtin_amdgcn_workitem_id_x()
#define THREADS __builtin_amdgcn_workgroup_size_x()
#else
#define KERNEL __attribute__((global)) void optimized(int *report, int zero)
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define THREADS __nvvm_read_ptx_sreg_ntid_x()
#endif

#include "expect.h"

KERNEL
{
    if (THREAD != 39)
        return;

    unsigned sum = 0;
    unsigned long squares = 0;
    for (unsigned i = 0; i < zero + 100000u; i++)
        sum += i;
    for (unsigned long i = 0; i < zero + 3000000ul; i++)
        squares += i * i;
    EXPECT(sum == 704982704 && squares == 8999995500000500000ul);

    unsigned bits = zero + 0x80000001u;
    EXPECT((bits << 3 | bits >> 29) + (bits > 7 ? bits - 7 : 0) == 0x80000006u);

    int numbers[64] = {0};
    numbers[zero + 5] = THREADS;
    EXPECT(numbers[zero * zero + 5] == 40 && numbers[zero] == 0);
}
