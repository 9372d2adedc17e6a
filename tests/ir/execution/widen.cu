// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel guarded --block 256 | FileCheck %s --check-prefix=GUARDED
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel rows --block 16,16 | FileCheck %s --check-prefix=ROWS --implicit-check-not=kp.gather
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel wraps --block 256 | FileCheck %s --check-prefix=WRAPS
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel hinted --block 256 | FileCheck %s --check-prefix=HINTED --implicit-check-not=kp.gather

// The commonest index needs no test for wrapping, and a full mask takes plain accesses.
// GUARDED-NOT: kp.likely
// GUARDED: llvm.load {{.*}} -> vector<16xf32>
// GUARDED: kp.masked_load
// GUARDED-NOT: kp.gather
__global__ void guarded(float *x, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] *= 2;
}

// Four rows share one load of b, and each reads one scalar of a.
// ROWS: scf.while
// ROWS-COUNT-4: llvm.load {{.*}} -> f32
// ROWS: llvm.load {{.*}} -> vector<16xf32>
// ROWS-NOT: llvm.load
// ROWS: llvm.store
__global__ void rows(const float *a, const float *b, float *c, int n)
{
    int x = threadIdx.x, y = threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[y * n + k] * b[k * n + x];
    c[y * n + x] = sum;
}

// WRAPS: arith.cmpi {{ule|ult}}
// WRAPS: llvm.load {{.*}} -> vector<16xf32>
// WRAPS: kp.gather
__global__ void wraps(const float *in, float *out, unsigned start)
{
    out[threadIdx.x] = in[start + threadIdx.x];
}

// HINTED: llvm.load {{.*}} -> f32
__global__ void hinted(const int *which, const float *table, float *out)
{
    out[threadIdx.x] = table[kp_thread_invariant(which[threadIdx.x])];
}
