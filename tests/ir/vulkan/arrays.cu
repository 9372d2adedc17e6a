// RUN: lower() { pipectl opt %s --backend vulkan --block 64 --kernel "$@"; }; \
// RUN: lower one_type --arch +shared-layout | FileCheck %s --check-prefix=ONE && \
// RUN: lower walk | FileCheck %s --check-prefix=WALK && \
// RUN: lower bytes | FileCheck %s --check-prefix=WORDS && \
// RUN: lower bytes --arch +int8,+shared-layout,+shared-layout8 | FileCheck %s --check-prefix=VIEWS && \
// RUN: lower own_bytes | FileCheck %s --check-prefix=OWN && \
// RUN: lower either | FileCheck %s --check-prefix=EITHER

// An array that keeps one type is indexed as in the source, and is a variable of its own.
// ONE-NOT: vulkan.shared_views
// ONE: %[[T:.*]] = "kp.thread_id"
// ONE-NOT: {{arith.(shl|shr|mul|bitcast)}}
// ONE: "vulkan.element"(%[[T]]) {bytes = 256{{[^,]*}}}
// ONE-NOT: {{arith.(shl|shr|mul|bitcast)}}
// ONE: "vulkan.element"(%[[T]]) {{.*}}kp.immediate = 1
// ONE-NOT: {{arith.(shl|shr|mul|bitcast)}}
// ONE: return
__global__ void one_type(float *reals, int *words)
{
    __shared__ float a[64];
    __shared__ int b[64];
    int t = threadIdx.x;
    a[t] = reals[t];
    b[t] = words[t];
    __syncthreads();
    reals[t] = a[t ^ 1];
    words[t] = b[t ^ 2];
}

// A loop carries a shared pointer as a 32-bit index.
// WALK: scf.while
// WALK-NOT: {{arith.sh|ptr<3>.*ptr<3>}}
// WALK: "vulkan.element"(%{{.*}}) {{.*}} : (i32) -> !llvm.ptr<3>
__global__ void walk(int *data)
{
    __shared__ int s[64];
    s[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    int *p = s;
    while (*p > 0)
        p += *p;
    data[threadIdx.x] = *p;
}

// WORDS: kp.compare_exchange{{.*}} : (!llvm.ptr<3>, i32, i32)
// VIEWS: vulkan.shared_views
// VIEWS-NOT: kp.compare_exchange
// VIEWS: llvm.store {{.*}} : i8, !llvm.ptr<3>
// VIEWS: llvm.load {{.*}} : !llvm.ptr<3> -> i32
__global__ void bytes(int *out)
{
    __shared__ int s[16];
    ((char *)s)[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x % 16];
}

// No other thread can write a private byte's neighbours.
// OWN-NOT: kp.compare_exchange
// OWN: arith.xori
// OWN-NOT: kp.compare_exchange
// OWN: llvm.store {{.*}} : i32, !llvm.ptr<5>
// OWN-NOT: kp.compare_exchange
__global__ void own_bytes(int *data)
{
    int own[4] = {1, 2, 3, 4};
    ((char *)own)[data[0]] = 9;
    data[threadIdx.x] = own[data[1]];
}

// Only the spaces that can reach a pointer are tested.
// EITHER-NOT: ptr<5>
// EITHER: arith.constant 1342177283 : i32
// EITHER: scf.if
// EITHER: llvm.store {{.*}} : i32, !llvm.ptr<3>
// EITHER-NEXT: } else {
// EITHER-NOT: scf.if
// EITHER: llvm.store {{.*}} : i32, !llvm.ptr<1>
__global__ void either(int *out, int which)
{
    __shared__ int s[64];
    (which ? s : out)[threadIdx.x] = 1;
    __syncthreads();
    out[64] = s[5];
}
