// RUN: (pipectl opt %s -DBROKEN 2>&1; echo "status $?") | FileCheck %s
// RUN: (pipectl compile %s --backend cpu -o %t 2>&1; true) | FileCheck %s --check-prefix=IMAGE

// IMAGE: errors.cl:[[@LINE+1]]:{{.*}} error: images, samplers and events are not supported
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
    *p = read_imagef(image, (int2)0);
}
