// Other habits of writing products and stencils.

// CASE 2,2 64: 64 64 16 1.5 f32[64*16] f32[16*64] 0.5 f32[64*64] => 1 product
__global__ void vector_tiles(int M, int N, int K, float alpha, float *A, float *B, float beta,
                             float *C)
{
    const int BM = 32, BN = 32, BK = 8, TM = 4, TN = 4;
    const int tc = threadIdx.x % (BN / TN), tr = threadIdx.x / (BN / TN);
    __shared__ float As[BM * BK], Bs[BK * BN];
    A += blockIdx.y * BM * K;
    B += blockIdx.x * BN;
    C += blockIdx.y * BM * N + blockIdx.x * BN;
    const unsigned ra = threadIdx.x / (BK / 4), ca = threadIdx.x % (BK / 4),
                   rb = threadIdx.x / (BN / 4), cb = threadIdx.x % (BN / 4);
    float res[TM * TN] = {0.0}, rm[TM] = {0.0}, rn[TN] = {0.0};
    for (unsigned bk = 0; bk < K; bk += BK) {
        float4 tmp = reinterpret_cast<float4 *>(&A[ra * K + ca * 4])[0];
        As[(ca * 4 + 0) * BM + ra] = tmp.x;
        As[(ca * 4 + 1) * BM + ra] = tmp.y;
        As[(ca * 4 + 2) * BM + ra] = tmp.z;
        As[(ca * 4 + 3) * BM + ra] = tmp.w;
        reinterpret_cast<float4 *>(&Bs[rb * BN + cb * 4])[0] =
            reinterpret_cast<float4 *>(&B[rb * N + cb * 4])[0];
        __syncthreads();
        A += BK;
        B += BK * N;
        for (unsigned d = 0; d < BK; ++d) {
            for (unsigned i = 0; i < TM; ++i)
                rm[i] = As[d * BM + tr * TM + i];
            for (unsigned i = 0; i < TN; ++i)
                rn[i] = Bs[d * BN + tc * TN + i];
            for (unsigned m = 0; m < TM; ++m)
                for (unsigned n = 0; n < TN; ++n)
                    res[m * TN + n] += rm[m] * rn[n];
        }
        __syncthreads();
    }
    for (unsigned m = 0; m < TM; m += 1)
        for (unsigned n = 0; n < TN; n += 4) {
            float4 t = reinterpret_cast<float4 *>(&C[(tr * TM + m) * N + tc * TN + n])[0];
            t.x = alpha * res[m * TN + n] + beta * t.x;
            t.y = alpha * res[m * TN + n + 1] + beta * t.y;
            t.z = alpha * res[m * TN + n + 2] + beta * t.z;
            t.w = alpha * res[m * TN + n + 3] + beta * t.w;
            reinterpret_cast<float4 *>(&C[(tr * TM + m) * N + tc * TN + n])[0] = t;
        }
}

// CASE 2,2 8,8: 27 30 21 f32[27*21] f32[21*30] f32[27*30] => 1 product
__global__ void tiles_filled_in_a_loop(int M, int N, int K, const float *A, const float *B,
                                       float *C)
{
    __shared__ float As[16 * 12], Bs[12 * 16];
    int tid = threadIdx.y * blockDim.x + threadIdx.x;
    float acc[2][2] = {};
    for (int k0 = 0; k0 < K; k0 += 12) {
        for (int e = tid; e < 16 * 12; e += blockDim.x * blockDim.y) {
            int r = blockIdx.y * 16 + e / 12, c = k0 + e % 12;
            As[e] = (r < M && c < K) ? A[r * K + c] : 0.f;
            r = k0 + e / 16;
            c = blockIdx.x * 16 + e % 16;
            Bs[e] = (r < K && c < N) ? B[r * N + c] : 0.f;
        }
        __syncthreads();
        for (int k = 0; k < 12; k++)
            for (int i = 0; i < 2; i++)
                for (int j = 0; j < 2; j++)
                    acc[i][j] +=
                        As[(threadIdx.y + 8 * i) * 12 + k] * Bs[k * 16 + threadIdx.x + 8 * j];
        __syncthreads();
    }
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            int r = blockIdx.y * 16 + threadIdx.y + 8 * i,
                c = blockIdx.x * 16 + threadIdx.x + 8 * j;
            if (r < M && c < N)
                C[r * N + c] = acc[i][j];
        }
}

// CASE 4,4 8,8: 27 f32[27*27] f32[27*27] f32[27*27] => 2 products
__global__ void float_bound(int n, const float *A, const float *B, float *C)
{
    __shared__ float As[8][8], Bs[8][8];
    int tx = threadIdx.x, ty = threadIdx.y, r = blockIdx.y * 8 + ty, c = blockIdx.x * 8 + tx;
    float s = 0;
    for (int t = 0; t < ceilf(n / 8.0f); t++) {
        As[ty][tx] = 0;
        Bs[ty][tx] = 0;
        if (r < n && t * 8 + tx < n)
            As[ty][tx] = A[r * n + t * 8 + tx];
        if (c < n && t * 8 + ty < n)
            Bs[ty][tx] = B[(t * 8 + ty) * n + c];
        __syncthreads();
        float part = 0;
        for (int k = 0; k < 8; k += 2)
            part += As[ty][k] * Bs[k][tx] + As[ty][k + 1] * Bs[k + 1][tx];
        s += part;
        __syncthreads();
    }
    if (r < n && c < n)
        C[r * n + c] = s;
}

// CASE 2,2 8,8: f32[13*15] f32[9] f32[13*15] 13 15 => raised
__global__ void halo_2d(const float *in, const float *w, float *out, int H, int W)
{
    __shared__ float t[10][10];
    for (int y = threadIdx.y; y < 10; y += 8)
        for (int x = threadIdx.x; x < 10; x += 8) {
            int gy = blockIdx.y * 8 + y - 1, gx = blockIdx.x * 8 + x - 1;
            t[y][x] = gy >= 0 && gy < H && gx >= 0 && gx < W ? in[gy * W + gx] : 0;
        }
    __syncthreads();
    int y = blockIdx.y * 8 + threadIdx.y, x = blockIdx.x * 8 + threadIdx.x;
    float s = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            s += w[i * 3 + j] * t[threadIdx.y + i][threadIdx.x + j];
    if (y < H && x < W)
        out[y * W + x] = s;
}

// CASE 1 32: f32[21*300] f32[300*35] f32[21*35] 21 35 300 => 1 product
__global__ void row_by_row(const float *A, const float *B, float *C, int M, int N, int K)
{
    int i = threadIdx.x;
    if (i >= M)
        return;
    for (int j = 0; j < N; j++)
        C[i * N + j] = 0;
    for (int k = 0; k < K; k++) {
        float a = A[i * K + k];
        for (int j = 0; j < N; j++)
            C[i * N + j] += a * B[k * N + j];
    }
}

// CASE 1 32: f32[21*300] f32[21] 21 300 => reduction
__global__ void pointer_loop(const float *A, float *C, int M, int K)
{
    int i = threadIdx.x;
    if (i >= M)
        return;
    float s = 0;
    for (const float *p = A + i * K, *e = p + K; p != e; ++p)
        s += *p;
    C[i] = s;
}

// CASE 2 8,4: f32[64] f32[64] f32[64] => raised
__global__ void same_value_stored(const float *A, const float *x, float *C)
{
    __shared__ float s[8];
    s[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    int i = blockIdx.x * 32 + threadIdx.y * 8 + threadIdx.x;
    C[i] = A[i] * s[7 - threadIdx.x];
}

// CASE 1 32: f32[32*32] f32[32] 32 => loop
__global__ void forward_substitution(const float *L, float *x, int n)
{
    int t = threadIdx.x;
    for (int j = 0; j < n; j++) {
        if (t == j)
            x[j] *= 0.5f;
        __syncthreads();
        if (t > j)
            x[t] -= 0.1f * L[t * n + j] * x[j];
        __syncthreads();
    }
}

// CASE 2,2 8,8: f32[21*19] f32[19*35] f32[21*35] 21 35 19 => 1 product
__global__ void wide_sum(const float *A, const float *B, float *C, unsigned M, unsigned N,
                         unsigned K)
{
    for (size_t i = blockIdx.y * blockDim.y + threadIdx.y; i < M; i += gridDim.y * blockDim.y)
        for (unsigned j = blockIdx.x * blockDim.x + threadIdx.x; j < N;
             j += gridDim.x * blockDim.x) {
            double s = 0;
            unsigned k = 0;
            do {
                s += A[i * K + k] * B[k * N + j];
            } while (++k < K);
            C[i * N + j] = s;
        }
}

// CASE 2 32: f32[50] f32[50] 50 => raised
__global__ void mirrored_edges(const float *a, float *b, int n)
{
    int i = blockIdx.x * 32 + threadIdx.x;
    if (i >= n)
        return;
    int l = abs(i - 1), r = i + 1 == n ? 0 : i + 1;
    b[i] = a[l] + a[r] + a[(i - 1 + n) % n] + a[i == 0 ? 0 : i - 1];
}

// CASE 2,2 8,8: f32[16*20] f32[16*20] f32[16*16] 16 20 => to 1 product,
__global__ void dots_of_vectors(const float4 *a, const float4 *b, float *c, int n, int k)
{
    int row = blockIdx.y * 8 + threadIdx.y, column = blockIdx.x * 8 + threadIdx.x;
    float sum = 0;
    for (int i = 0; i < k / 4; i++) {
        float4 x = a[row * k / 4 + i], y = b[column * k / 4 + i];
        sum += x.y * y.y + x.x * y.x + x.z * y.z + x.w * y.w;
    }
    c[row * n + column] = sum;
}

// CASE 2 64: f32[24*7*7] f32[2*24*3*3] f32[2*7*7] 24 2 7 => reduction
// CASE 5 64: f32[3*7*7] f32[6*3*3*3] f32[6*7*7] 3 6 7 => 1 product
// CASE 5 64: f32[3*7*7] wild[6*3*3*3] f32[6*7*7] 3 6 7 => 1 product
__global__ void skip_the_border(const float *in, const float *w, float *out, int channels, int filters, int n)
{
    int id = blockIdx.x * 64 + threadIdx.x, x = id % n, y = id / n % n, f = id / n / n;
    if (f >= filters)
        return;
    float sum = 0;
    for (int c = 0; c < channels; c++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                if (y + dy >= 0 && y + dy < n && x + dx >= 0 && x + dx < n)
                    sum += in[(c * n + y + dy) * n + x + dx] * w[((f * channels + c) * 3 + dy + 1) * 3 + dx + 1];
    out[id] = sum;
}

// The stores of different trips interleave in a way that takes a proof by cases.
// CASE 1 128: f32[128*16] f32[16*128] => to element-wise
__global__ void turn_a_tile(const float *in, float *out)
{
    __shared__ float s[16 * 128];
    int row = threadIdx.x / 4, column = threadIdx.x % 4 * 4;
    for (int more = 0; more < 128; more += 32) {
        float4 v = *(const float4 *)&in[(row + more) * 16 + column];
        s[column * 128 + row + more] = v.x;
        s[(column + 1) * 128 + row + more] = v.y;
        s[(column + 2) * 128 + row + more] = v.z;
        s[(column + 3) * 128 + row + more] = v.w;
    }
    __syncthreads();
    for (int i = 0; i < 16; i++)
        out[i * 128 + threadIdx.x] = s[i * 128 + threadIdx.x];
}

// The last trip has no barrier, and each trip's last step is a loop of its own.
// CASE 1 8,8: f32[8*160] f32[160*16] f32[8*16] 160 => to 2 products, element-wise
__global__ void barrier_only_with_prefetch(const float *a, const float *b, float *c, int k)
{
    __shared__ float as[2][8][8];
    int tx = threadIdx.x, ty = threadIdx.y, half = 0;
    float sums[2] = {};
    as[0][ty][tx] = a[ty * k + tx];
    __syncthreads();
    float last = as[0][ty][7];
    for (int at = 0; at < k; at += 8, half ^= 1) {
        for (int i = 0; i < 7; i++)
            for (int j = 0; j < 2; j++)
                sums[j] += as[half][ty][i] * b[(at + i) * 16 + tx * 2 + j];
        for (int j = 0; j < 2; j++)
            sums[j] += last * b[(at + 7) * 16 + tx * 2 + j];
        if (at + 8 < k) {
            as[half ^ 1][ty][tx] = a[ty * k + at + 8 + tx];
            __syncthreads();
            last = as[half ^ 1][ty][7];
        }
    }
    for (int j = 0; j < 2; j++)
        c[ty * 16 + tx * 2 + j] = sums[j];
}

#define EACH_ELEMENT                                                              \
    int row = blockIdx.y * 8 + threadIdx.y, column = blockIdx.x * 8 + threadIdx.x; \
    if (row >= n || column >= n)                                                   \
        return;

// CASE 3,3 8,8: f32[21*21] f32[21*21] f32[21*21] 21 => to 1 product, element-wise
__global__ void break_at_the_edge(const float *a, const float *b, float *c, int n)
{
    EACH_ELEMENT
    float sum = 0;
    for (int start = 0; start < n; start += 8)
        for (int i = 0; i < 8; i++) {
            if (start + i >= n)
                break;
            sum += a[row * n + start + i] * b[(start + i) * n + column];
        }
    c[row * n + column] = sum;
}

// CASE 3,3 8,8: f32[21*21] f32[21*21] f32[21*21] 21 => to 1 product, element-wise
__global__ void store_in_each_trip(const float *a, const float *b, float *c, int n)
{
    EACH_ELEMENT
    float sum = 1;
    for (int k = 0; k < n; k++) {
        sum += a[row * n + k] * b[k * n + column];
        c[row * n + column] = sum;
    }
}

// CASE 3,3 8,8: f32[21*21] f32[21*21] f32[21*21] 21 => to 1 product, element-wise
__global__ void double_literal(const float *a, const float *b, float *c, int n)
{
    EACH_ELEMENT
    for (int k = 0; k < n; k++)
        c[row * n + column] += 0.5 * a[row * n + k] * b[k * n + column];
}

// CASE 2,2 8,8: f32[2*11*11] f32[2*11*11] f32[11*11] 11 => to 2 products, element-wise
__global__ void real_part(const float2 *a, const float2 *b, float *c, int n)
{
    EACH_ELEMENT
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k].x * b[k * n + column].x - a[row * n + k].y * b[k * n + column].y;
    c[row * n + column] = sum;
}

// CASE 3,3 8,8: f32[21*21] f32[21*21] 21 5 => raised
__global__ void roll(const float *in, float *out, int n, int by)
{
    int row = blockIdx.y * 8 + threadIdx.y, column = blockIdx.x * 8 + threadIdx.x;
    int is_inside = (row < n) & (column < n);
    if (is_inside)
        out[(row + by < n ? row + by : row + by - n) * n + column] = in[row * n + column];
}

// CASE 1 64: i32[64] 31 => 1 loop
// CASE 1 64: i32[64] 4 => raised
__global__ void swap_pointers(int *data, int steps)
{
    __shared__ int first[64], second[64];
    int t = threadIdx.x, *from = first, *to = second;
    from[t] = data[t];
    for (int i = 0; i < steps; i++) {
        __syncthreads();
        to[t] = (from[t] + from[(t + 1) % 64]) / 2 + i;
        int *old = from;
        from = to;
        to = old;
    }
    data[t] = from[t];
}
