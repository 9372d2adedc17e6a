// What is not supported is refused by name at its line, and the file's other kernels compile.
// RUN: not pipectl compile %s --backend cpu --kernel image -o %t 2>&1 | FileCheck %s --check-prefix=IMAGE
// RUN: not pipectl compile %s --backend cpu --kernel piped -o %t 2>&1 | FileCheck %s --check-prefix=PIPE
// RUN: not pipectl compile %s --backend cpu --kernel parent -o %t 2>&1 | FileCheck %s --check-prefix=QUEUE
// RUN: pipectl compile %s --backend cpu --kernel plain -o %t

constant sampler_t nearest = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

float fetch(image2d_t picture, int x)
{
    // IMAGE: unsupported.cl:[[@LINE+1]]:{{.*}} error: images and samplers are not supported
    return read_imagef(picture, nearest, (int2)(x, 0)).x;
}

kernel void image(global float *p, image2d_t picture)
{
    *p = fetch(picture, 1);
}

kernel void piped(global int *p, read_only pipe int numbers)
{
    // PIPE: unsupported.cl:[[@LINE+1]]:{{.*}} error: pipes are not supported
    read_pipe(numbers, p);
}

kernel void parent(global int *p)
{
    // QUEUE: unsupported.cl:[[@LINE+1]]:{{.*}} error: launches from a kernel are not supported
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ *p = 1; });
}

kernel void plain(global int *p)
{
    int (^next)(int) = ^(int x) { return x + 1; };
    *p = next(*p);
}
