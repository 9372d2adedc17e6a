// RUN: pipectl opt %s --backend vulkan --kernel ids --block 6,4 | FileCheck %s --check-prefix=IDS
// RUN: pipectl opt %s --backend vulkan --kernel ids --block 1000 | FileCheck %s --check-prefix=LARGE
// RUN: pipectl opt %s --backend vulkan --kernel swap --block 6,4 | FileCheck %s --check-prefix=PADDED
// RUN: pipectl opt %s --backend vulkan --arch subgroup=64 --kernel swap --block 96 | FileCheck %s --check-prefix=WIDE
// RUN: pipectl opt %s --backend vulkan --arch subgroup=8 --kernel swap --block 64 | FileCheck %s --check-prefix=NARROW
// RUN: pipectl opt %s --backend vulkan --arch subgroup=16 --kernel swap | FileCheck %s --check-prefix=OPEN
// RUN: pipectl opt %s --backend vulkan --kernel in_step --block 32 | FileCheck %s --check-prefix=STEP

// With no warp ops there is no padding.
// IDS: kp.block = array<i64: 24, 1, 1>
// IDS-NOT: kp.whole_subgroups
// IDS-NOT: {{scf.if|dimension = [12]}}

// The baseline's groups have 256 threads.
// LARGE: kp.block = array<i64: 250, 1, 1>
// LARGE-COUNT-4: llvm.store
extern "C" __global__ void ids(int *out)
{
    out[threadIdx.y * 1000 + threadIdx.x] = threadIdx.z;
}

// PADDED: kp.block = array<i64: 32, 1, 1>{{.*}} kp.whole_subgroups
// PADDED: scf.if
// PADDED: kp.shuffle

// WIDE: kp.block = array<i64: 128, 1, 1>

// An xor with a constant takes one shuffle for each work-item.
// NARROW: kp.block = array<i64: 16, 1, 1>
// NARROW-COUNT-4: kp.shuffle
// NARROW-NOT: kp.shuffle

// OPEN: kp.items_per_thread = 2{{.*}} kp.max_block_threads = 512
extern "C" __global__ void swap(int *data)
{
    data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 5);
}

// STEP: llvm.load volatile
// STEP: kp.warp_barrier
// STEP: llvm.store volatile
// STEP: kp.warp_barrier
// STEP: llvm.load volatile
extern "C" __global__ void in_step(int *out)
{
    volatile __shared__ int s[33];
    s[threadIdx.x] = s[threadIdx.x + 1];
    out[threadIdx.x] = s[0];
}
