// RUN: pipectl opt %s --passes=inline,promote,infer-spaces,recover-loops,fold,dce,insert-barriers --check | FileCheck %s --implicit-check-not=gpu.barrier
// RUN: ! pipectl opt %s -DUNHINTED --passes=inline,promote,infer-spaces,recover-loops,fold,dce,insert-barriers 2>%t
// RUN: FileCheck %s --check-prefix=BRANCH <%t
// RUN: ! pipectl opt %s -DUNEVEN --passes=inline,promote,infer-spaces,recover-loops,fold,dce,insert-barriers 2>%t
// RUN: FileCheck %s --check-prefix=LOOP <%t

// The accesses are volatile, so that clang's own passes leave them as they are.
extern __shared__ volatile int s[];
#define T threadIdx.x

// CHECK-LABEL: @neighbours
// CHECK: llvm.store {{.*}}ptr<3>
// CHECK: gpu.barrier
// CHECK-NEXT: llvm.load {{.*}}ptr<3>
// CHECK: gpu.barrier
// CHECK-NEXT: llvm.store {{.*}}ptr<3>
__global__ void neighbours(int *x)
{
    s[T] = x[T];
    s[T] = s[T + 1];
}

// CHECK-LABEL: @needs_none
__global__ void needs_none(int *x, int n)
{
    __shared__ volatile int pairs[128], filled[512], serial[8];
    __shared__ int count;

    pairs[2 * T] = x[T];
    for (int i = 0; i < x[T]; i++)
        pairs[2 * T] += i;
    for (int i = T; i < n; i += blockDim.x)
        filled[i] = x[i];
    if (T == 0)
        for (int i = 1; i < n; i++)
            serial[i] += serial[i - 1];
    for (int i = 0; i < x[T]; i++)
        atomicAdd(&count, s[i]);
}

// CHECK-LABEL: @has_its_own
// CHECK: gpu.barrier
__global__ void has_its_own(int *x)
{
    s[T] = x[T];
    __syncthreads();
    x[T] = s[0];
}

// CHECK-LABEL: @outside_the_branch
// CHECK: gpu.barrier
// CHECK-NEXT: scf.if
__global__ void outside_the_branch(int *x)
{
    s[T] = x[T];
    if (T < 16)
        x[T] = s[T + 16];
}

// A loop that may have no trip hides nothing.
// CHECK-LABEL: @past_a_loop
// CHECK: gpu.barrier
// CHECK: gpu.barrier
// CHECK-NEXT: llvm.load {{.*}}ptr<3>
__global__ void past_a_loop(int *x, int n)
{
    s[T] = x[T];
    for (int i = 0; i < n; i++)
        __syncthreads();
    x[T] = s[0];
}

// Each thread reaches its neighbour's slot in the next trip.
// CHECK-LABEL: @sliding
// CHECK: llvm.store {{.*}}ptr<3>
// CHECK: gpu.barrier
// CHECK-NEXT: }
__global__ void sliding(int n)
{
    for (int i = 0; i < n; i++)
        s[T + i] = i;
}

// CHECK-LABEL: @rows
// CHECK: gpu.barrier
__global__ void rows(int *x)
{
    if (threadIdx.y == 0)
        s[T] = x[T];
    x[T + 32 * threadIdx.y] = s[T];
}

// CHECK-LABEL: @hinted
// CHECK: kp.thread_invariant
// CHECK: scf.if
// CHECK: gpu.barrier
// CHECK-NEXT: llvm.load {{.*}}ptr<3>
__global__ void hinted(int *x)
{
#ifdef UNHINTED
#define kp_thread_invariant(x) x
#endif
    // BRANCH: insert-barriers.cu:[[@LINE+2]]:{{.*}} on lines [[@LINE+3]] and [[@LINE+4]] need a barrier between them, but this condition may differ between threads
    // BRANCH: kp_thread_invariant
    if (kp_thread_invariant(x[T])) {
        s[T] = T;
        x[T] = s[T ^ 1];
    }
}

#ifdef UNEVEN
__global__ void uneven(int *x)
{
    // LOOP: insert-barriers.cu:[[@LINE+1]]:{{.*}} this loop's count of trips may differ
    for (int i = 0; i < T; i++)
        s[T] += s[T + 1];
}
#endif
