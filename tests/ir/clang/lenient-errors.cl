// Remedies neither hide a real error, nor move it, nor change what a file means.
// RUN: not pipectl opt %s -DTYPO 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: not pipectl opt %s -DDOUBLES 2>&1 | FileCheck %s --check-prefix=DOUBLES
// RUN: not pipectl opt %s -DFRACTION 2>&1 | FileCheck %s --check-prefix=FRACTION
// RUN: not pipectl opt %s -DHIDDEN 2>&1 | FileCheck %s --check-prefix=HIDDEN
// RUN: not pipectl compile %s --backend cpu -o %t 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not pipectl compile %s --backend cpu --kernel adreno -o %t 2>&1 | FileCheck %s --check-prefix=ADRENO
// RUN: not pipectl compile %s --backend cpu --kernel ptx -o %t 2>&1 | FileCheck %s --check-prefix=PTX
// RUN: pipectl compile %s --backend cpu --kernel k -o %t

#define SCALE(v, x) (v * x + (float)(x + 1))

kernel void k(global float4 *p, int n)
{
    if (n) {
#ifdef TYPO
        // TYPO: lenient-errors.cl:[[@LINE+1]]:48: error: use of undeclared identifier 'typo'
        local int s[4]; s[0] = min(n, 2u); n = typo;
#elif defined DOUBLES
        // DOUBLES: lenient-errors.cl:[[@LINE+2]]:{{.*}} error: scalar operand type has greater rank
        double third = 1.0 / 3;
        *p = SCALE(*p, third);
#elif defined FRACTION
        // FRACTION: lenient-errors.cl:[[@LINE+1]]:{{.*}} error:
        n = ((int4)n * 0.5f).x;
#elif defined HIDDEN
        local int s;
        // HIDDEN: lenient-errors.cl:[[@LINE+1]]:{{.*}} error:
        { int s = 1; }
#endif
    }
}

kernel __attribute__((intel_reqd_sub_group_size(64))) void wide(global int *p)
{
    // WIDE: lenient-errors.cl:[[@LINE+1]]:10: error: sub-groups of 64 are not supported
    *p = sub_group_reduce_add(*p);
}

kernel __attribute__((qcom_reqd_sub_group_size("half"))) void adreno(global int *p)
{
    // ADRENO: lenient-errors.cl:[[@LINE+1]]:10: error: sub-groups of 64 are not supported
    *p = sub_group_broadcast(*p, 63);
}

kernel void ptx(global float *p)
{
    // PTX: lenient-errors.cl:[[@LINE+1]]:5: error: inline assembly is not supported
    asm volatile("ex2.approx.f32 %0, %1;" : "=f"(*p) : "f"(*p));
}
