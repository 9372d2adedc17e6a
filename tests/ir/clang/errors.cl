// RUN: (pipectl opt %s -DBROKEN 2>&1; echo "status $?") | FileCheck %s
// RUN: (pipectl compile %s --backend cpu -o %t 2>&1; true) | FileCheck %s --check-prefix=IMAGE

kernel void k(global float4 *p, read_only image2d_t image)
{
#ifdef BROKEN
    // CHECK: errors.cl:[[@LINE+5]]:10: error: use of undeclared identifier 'first'
    // CHECK-NEXT: *p = first;
    // CHECK-NEXT: ^
    // CHECK: errors.cl:[[@LINE+3]]:10: error: use of undeclared identifier 'second'
    // CHECK: status 1
    *p = first;
    *p = second;
#endif
    // IMAGE: errors.cl:[[@LINE+1]]:10: error: images and samplers are not supported, and 'read_imagef'
    *p = read_imagef(image, (int2)0);
}
