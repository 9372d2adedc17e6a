// RUN: pipectl opt %s --backend vulkan --block 64 --kernel tiles | FileCheck %s --check-prefix=TILES
// RUN: pipectl opt %s --backend vulkan --block 64 --kernel in_place | FileCheck %s --check-prefix=PLACE
// RUN: pipectl compile %s --backend vulkan --block 64 --kernel last_block --emit=spirv -o old.spv
// RUN: spirv-val --target-env vulkan1.2 old.spv
// RUN: spirv-dis old.spv | FileCheck %s --check-prefix=OLD
// RUN: pipectl compile %s --backend vulkan --arch +memory-model --block 64 --kernel last_block --emit=spirv -o new.spv
// RUN: spirv-val --target-env vulkan1.2 new.spv
// RUN: spirv-dis new.spv | FileCheck %s --check-prefix=NEW

// `out` may be `in`, so the reads are ordered before the write: once, after the loop.
// TILES: scf.while
// TILES-COUNT-2: gpu.barrier {vulkan.shared_only}
// TILES: gpu.barrier{{$}}
// TILES-NOT: scf.
// TILES: llvm.store {{.*}} !llvm.ptr<1>
__global__ void tiles(const float *in, float *out, int n)
{
    __shared__ float s[64];
    float sum = 0;
#pragma unroll 1
    for (int i = 0; i < n; i++) {
        s[threadIdx.x] = in[64 * i + threadIdx.x];
        __syncthreads();
        sum += s[63 - threadIdx.x];
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}

// The second barrier orders a write before the next round's read.
// PLACE: scf.while
// PLACE-NOT: shared_only
// PLACE-COUNT-2: gpu.barrier{{$}}
// PLACE-NOT: gpu.barrier
__global__ void in_place(float *data, int n)
{
#pragma unroll 1
    for (int i = 0; i < n; i++) {
        float next = data[threadIdx.x + 1];
        __syncthreads();
        data[threadIdx.x] = next;
        __syncthreads();
    }
}

// OLD: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// OLD: OpMemberDecorate %[[INPUT:.*]] 0 NonWritable
// OLD-NEXT: OpMemberDecorate %[[INPUT]] 0 Restrict
// OLD: OpMemberDecorate {{.*}} Coherent
// OLD: OpMemoryBarrier %uint_1 %uint_328
// OLD: OpControlBarrier %uint_2 %uint_1 %uint_328

// NEW: OpMemoryModel PhysicalStorageBuffer64 Vulkan
// NEW-NOT: Coherent
// NEW: OpLoad %float %{{[0-9]+}} Aligned 4
// NEW: OpStore {{.*}} Aligned|NonPrivatePointer 4
// NEW: OpMemoryBarrier %uint_1 %uint_24904
// NEW: OpAtomicIAdd %uint %{{[0-9]+}} %uint_1 %uint_0
// NEW: OpControlBarrier %uint_2 %uint_1 %uint_24904
// NEW: OpLoad {{.*}} Aligned|NonPrivatePointer 4
// NEW: OpStore {{.*}} Volatile|Aligned|MakePointerAvailable|NonPrivatePointer 4 %uint_1
__global__ void last_block(const float *__restrict__ in, float *sums, unsigned *done,
                           volatile float *out)
{
    __shared__ unsigned ticket;
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = in[blockIdx.x];
        __threadfence();
        ticket = atomicAdd(done, 1);
    }
    __syncthreads();
    if (ticket == gridDim.x - 1)
        out[threadIdx.x] = sums[threadIdx.x];
}
