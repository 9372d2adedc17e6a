// RUN: pipectl compile %s --backend cpu --kernel good -o %t
// RUN: for k in assembly pointer prints allocates undefined recursive; do \
// RUN:     pipectl compile %s --backend cpu --kernel $k -o %t 2>&1; echo "status $?"; \
// RUN: done | FileCheck %s
// Only a kernel that reaches an unsupported construct is refused.
#include <stdio.h>

__global__ void good(int *p)
{
    *p = 1;
}

__global__ void assembly(float *p)
{
    // CHECK: refusals.cu:[[@LINE+2]]:5: error: inline assembly (inline PTX) is not supported
    // CHECK: status 1
    asm("mov.f32 %0, 0f00000000;" : "=f"(*p));
}

__global__ void pointer(int (**f)(), int *p)
{
    // CHECK: refusals.cu:[[@LINE+2]]:10: error: the file takes the address of no function that
    // CHECK: status 1
    *p = (*f)();
}

__global__ void prints(int *p)
{
    // CHECK: refusals.cu:[[@LINE+2]]:5: error: the format of printf must be a string literal
    // CHECK: status 1
    printf((char *)p, *p);
}

__global__ void allocates(int *p)
{
    // CHECK: refusals.cu:[[@LINE+2]]:{{.*}} error: arrays whose size is known only at run time
    // CHECK: status 1
    volatile int *numbers = (int *)__builtin_alloca(*p);
    *p = numbers[1];
}

// It has a built-in's name, but not its types.
__device__ int step(int *);
__global__ void undefined(int *p)
{
    // CHECK: refusals.cu:[[@LINE+2]]:10: error: {{.*}}'step'
    // CHECK: status 1
    *p = step(p);
}

// CHECK: refusals.cu:[[@LINE+4]]:{{.*}} error: recursion{{.*}}ns::walk
// CHECK: status 1
namespace ns {
__device__ int walk(int *p)
{ return *p ? walk(p + 1) * walk(p + 2) : 1; }
}
__global__ void recursive(int *p)
{
    *p = ns::walk(p);
}
