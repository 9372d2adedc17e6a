// RUN: pipectl opt %s | FileCheck %s --check-prefix=PLAIN
// RUN: pipectl opt %s -cl-mad-enable -cl-denorms-are-zero -cl-nv-verbose | FileCheck %s --check-prefix=PLAIN
// RUN: pipectl opt %s -cl-std=CL1.2 -cl-fast-relaxed-math -cl-single-precision-constant | FileCheck %s --check-prefix=FAST
// RUN: not pipectl opt %s -cl-std=CL9 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not pipectl opt %s --option=-Werror 2>&1 | FileCheck %s --check-prefix=WARNING

// UNKNOWN: options.cl: error: the option '-cl-std=CL9' is not supported for OpenCL C
kernel void k(global float *p, global int *version)
{
    // PLAIN-DAG: arith.constant 300 : i32
    // FAST-DAG: arith.constant 120 : i32
    *version = __OPENCL_C_VERSION__;
#ifdef __FAST_RELAXED_MATH__
    // FAST-DAG: arith.constant 77 : i32
    version[1] = 77;
#endif
    // PLAIN-DAG: arith.divf %{{[^ ]*}}, %{{[^ ]*}} : f64
    // FAST-DAG: arith.divf {{.*}}afn{{.*}} : f32
    *p = 0.1 / *p;
    // WARNING: options.cl:[[@LINE+1]]:{{.*}} error: equality comparison result unused
    *p == 1;
}
