// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel guarded --block 256 | FileCheck %s --check-prefix=GUARDED
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel rows --block 16,16 | FileCheck %s --check-prefix=ROWS --implicit-check-not=kp.gather
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel wraps --block 256 | FileCheck %s --check-prefix=WRAPS
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel hinted --block 256 | FileCheck %s --check-prefix=HINTED --implicit-check-not=kp.gather
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel records --block 256 | FileCheck %s --check-prefix=RECORDS --implicit-check-not=masked
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel butterfly --block 256 | FileCheck %s --check-prefix=BUTTERFLY --implicit-check-not=kp.gather
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel tree --block 256 | FileCheck %s --check-prefix=TREE
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel chunks --block 256 | FileCheck %s --check-prefix=CHUNKS --implicit-check-not=kp.scatter
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel bytes --block 256 | FileCheck %s --check-prefix=BYTES
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel image --block 16,16 | FileCheck %s --check-prefix=IMAGE
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel turned --block 16,16 | FileCheck %s --check-prefix=TURNED --implicit-check-not=cpu.most_blocks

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

// RECORDS-COUNT-3: llvm.load {{.*}} -> vector<16xf32>
// RECORDS-NOT: llvm.load
// RECORDS-COUNT-3: llvm.store
// RECORDS-NOT: llvm.store
__global__ void records(float3 *points)
{
    float3 p = points[threadIdx.x];
    points[threadIdx.x] = make_float3(p.y, p.z + 1, p.x);
}

// BUTTERFLY: kp.permute
__global__ void butterfly(const float *in, float *out, int stride)
{
    out[threadIdx.x] = in[(int)threadIdx.x ^ stride];
}

// The loop over packs ends with the last thread that acts.
// TREE: [[END:%[0-9]+]] = arith.minui
// TREE: scf.while
// TREE-NEXT: arith.cmpi slt, %{{.*}}, [[END]]
__global__ void tree(float *x, unsigned stride)
{
    if (threadIdx.x < stride)
        x[threadIdx.x] += x[threadIdx.x + stride];
}

// CHUNKS: llvm.load {{.*}} -> f32
__global__ void chunks(const float *in, float *out, int n)
{
    for (int i = 0; i < n; i++)
        out[(int)threadIdx.x * n + i] = in[(int)threadIdx.x * n + i];
}

// BYTES: "kp.gather"{{.*}} -> vector<{{[0-9]+}}xi32>
__global__ void bytes(const int *which, const char *table, int *out)
{
    out[threadIdx.x] = table[which[threadIdx.x]];
}

// IMAGE: cpu.most_blocks = 128
__global__ void image(const float *in, float *out, int n)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    out[y * n + x] = in[y * n + x];
}

// The next block along x is far away in memory.
// TURNED: llvm.store
__global__ void turned(const float *in, float *out, int n)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    out[x * n + y] = in[x * n + y];
}
