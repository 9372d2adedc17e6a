// Kernels whose threads work together, through shared memory or shuffles.

// CASE 7,7 16,16: ones[100*100] ones[100*100] f32[100*100]=100 100 => 1 product
__global__ void naive_ones(const float *a, const float *b, float *c, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n)
        return;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[y * n + k] * b[k * n + x];
    c[y * n + x] = sum;
}

// CASE 7,7 16,16: ones[100*100] ones[100*100] f32[100*100]=100 100 100 100 => 1 product
// CASE 3,3 16,16: f32[37*29] f32[29*45] f32[37*45] 37 45 29 => 1 product
__global__ void tiled_with_guards(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float as[16][16], bs[16][17];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty, column = blockIdx.x * 16 + tx;
    float sum = 0;
    for (int t = 0; t < (k + 15) / 16; t++) {
        if (row < m && t * 16 + tx < k)
            as[ty][tx] = a[row * k + t * 16 + tx];
        else
            as[ty][tx] = 0;
        if (column < n && t * 16 + ty < k)
            bs[ty][tx] = b[(t * 16 + ty) * n + column];
        else
            bs[ty][tx] = 0;
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum = fmaf(as[ty][i], bs[i][tx], sum);
        __syncthreads();
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}

// CASE 3,2 8,8: f32[16*24] f32[16*32] f32[32*24] 32 24 => 1 product
__global__ void tiled_by_offsets(float *c, const float *a, const float *b, int wa, int wb)
{
    int tx = threadIdx.x, ty = threadIdx.y;
    int first = wa * 8 * blockIdx.y, last = first + wa - 1;
    float sum = 0;
    for (int at = first, bt = 8 * blockIdx.x; at <= last; at += 8, bt += 8 * wb) {
        __shared__ float as[8][8], bs[8][8];
        as[ty][tx] = a[at + wa * ty + tx];
        bs[ty][tx] = b[bt + wb * ty + tx];
        __syncthreads();
        for (int k = 0; k < 8; ++k)
            sum += as[ty][k] * bs[k][tx];
        __syncthreads();
    }
    c[wb * 8 * blockIdx.y + 8 * blockIdx.x + wb * ty + tx] = sum;
}

// A flat block, moving pointers, and 4 by 4 sums in each thread.
// CASE 3,2 64: 96 24 1.5 f32[64*24] f32[24*96] 0.75 f32[64*96] => 1 product
__global__ void tiled_in_registers(int n, int k, float alpha, const float *a, const float *b, float beta,
                                   float *c)
{
    __shared__ float as[32 * 8], bs[8 * 32];
    const unsigned t = threadIdx.x, column = t % 8, row = t / 8;
    float sums[16] = {0}, left[4], right[4];
    a += blockIdx.y * 32 * k;
    b += blockIdx.x * 32;
    c += blockIdx.y * 32 * n + blockIdx.x * 32;
    for (unsigned start = 0; start < k; start += 8) {
        for (unsigned offset = 0; offset < 32; offset += 8)
            as[(t / 8 + offset) * 8 + t % 8] = a[(t / 8 + offset) * k + t % 8];
        for (unsigned offset = 0; offset < 8; offset += 2)
            bs[(t / 32 + offset) * 32 + t % 32] = b[(t / 32 + offset) * n + t % 32];
        __syncthreads();
        a += 8;
        b += 8 * n;
        for (unsigned d = 0; d < 8; d++) {
            for (unsigned i = 0; i < 4; i++)
                left[i] = as[(row * 4 + i) * 8 + d];
            for (unsigned j = 0; j < 4; j++)
                right[j] = bs[d * 32 + column * 4 + j];
            for (unsigned i = 0; i < 4; i++)
                for (unsigned j = 0; j < 4; j++)
                    sums[i * 4 + j] += left[i] * right[j];
        }
        __syncthreads();
    }
    for (unsigned i = 0; i < 4; i++)
        for (unsigned j = 0; j < 4; j++) {
            float *to = &c[(row * 4 + i) * n + column * 4 + j];
            *to = alpha * sums[i * 4 + j] + beta * *to;
        }
}

// The last tile is cut short, and both lie in dynamic shared memory.
// CASE 4,3 8,8 shared=512: f32[21*19] f32[27*19] f32[21*27] 21 27 19 => 1 product
__global__ void tiled_with_short_end(const float *a, const float *bt, float *c, int m, int n, int k)
{
    extern __shared__ float tiles[];
    int side = blockDim.x, tx = threadIdx.x, ty = threadIdx.y;
    float *as = tiles, *bs = tiles + side * side;
    int row = blockIdx.y * side + ty, column = blockIdx.x * side + tx;
    float sum = 0;
    for (int start = 0; start < k; start += side) {
        if (row < m && start + tx < k)
            as[ty * side + tx] = a[row * k + start + tx];
        if (blockIdx.x * side + ty < n && start + tx < k)
            bs[tx * side + ty] = bt[(blockIdx.x * side + ty) * k + start + tx];
        __syncthreads();
        for (int i = 0; i < min(side, k - start); i++)
            sum += as[ty * side + i] * bs[i * side + tx];
        __syncthreads();
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}

// CASE 2,2 8,8: f32[16*40] f32[40*16] f32[16*16] 16 40 => product
__global__ void tiled_twice_buffered(const float *a, const float *b, float *c, int n, int k)
{
    __shared__ float as[2][8][8], bs[2][8][8];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 8 + ty, column = blockIdx.x * 8 + tx;
    float sum = 0;
    for (int t = 0; t < k / 8; t++) {
        as[t & 1][ty][tx] = a[row * k + t * 8 + tx];
        bs[t & 1][ty][tx] = b[(t * 8 + ty) * n + column];
        __syncthreads();
        for (int i = 0; i < 8; i++)
            sum += as[t & 1][ty][i] * bs[t & 1][i][tx];
    }
    c[row * n + column] = sum;
}

// CASE 2,2 8,8: f32[16*160] f32[160*16] f32[16*16] 16 160 => to 1 product, element-wise
__global__ void tiled_with_prefetch(const float *a, const float *b, float *c, int n, int k)
{
    __shared__ float as[2][8][8], bs[2][8][8];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 8 + ty, column = blockIdx.x * 8 + tx;
    float sum = 0;
    as[0][ty][tx] = a[row * k + tx];
    bs[0][ty][tx] = b[ty * n + column];
    __syncthreads();
    for (int t = 0; t < k / 8; t++) {
        if (t + 1 < k / 8) {
            as[(t + 1) % 2][ty][tx] = a[row * k + (t + 1) * 8 + tx];
            bs[(t + 1) % 2][ty][tx] = b[((t + 1) * 8 + ty) * n + column];
        }
        for (int i = 0; i < 8; i++)
            sum += as[t % 2][ty][i] * bs[t % 2][i][tx];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

// CASE 2,2 4,16: f32[32*32] f32[32*32] f32[32*32] 32 => to 1 product, element-wise
__global__ void tiled_by_vectors(const float4 *a, const float4 *b, float *c, int n)
{
    __shared__ float4 as[16][4], bs[16][4];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty;
    float sums[4] = {};
    for (int t = 0; t < n / 16; t++) {
        as[ty][tx] = a[row * (n / 4) + t * 4 + tx];
        bs[ty][tx] = b[(t * 16 + ty) * (n / 4) + blockIdx.x * 4 + tx];
        __syncthreads();
        for (int i = 0; i < 16; i++)
            for (int j = 0; j < 4; j++)
                sums[j] += ((float *)as)[ty * 16 + i] * ((float *)bs)[i * 16 + tx * 4 + j];
        __syncthreads();
    }
    for (int j = 0; j < 4; j++)
        c[row * n + blockIdx.x * 16 + tx * 4 + j] = sums[j];
}

// CASE 3 64: f32[198] f32[192] => gather
__global__ void stencil_with_halo(const float *in, float *out)
{
    __shared__ float tile[70];
    int t = threadIdx.x, i = blockIdx.x * 64 + t + 3;
    tile[t + 3] = in[i];
    if (t < 3) {
        tile[t] = in[i - 3];
        tile[t + 67] = in[i + 64];
    }
    __syncthreads();
    float sum = 0;
    for (int d = -3; d <= 3; d++)
        sum += tile[t + 3 + d];
    out[i - 3] = sum;
}

// CASE 4 128: i32[500] i32[4] 500 => 1 reduction
__global__ void tree_interleaved(const int *in, int *out, unsigned n)
{
    __shared__ int s[128];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (unsigned d = 1; d < blockDim.x; d *= 2) {
        if (t % (2 * d) == 0)
            s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}

// CASE 4 128: f32[512] f32[4] => 1 reduction
__global__ void tree_strided(const float *in, float *out)
{
    __shared__ float s[128];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 128 + t];
    for (int d = 1; d < 128; d <<= 1) {
        __syncthreads();
        int i = 2 * d * t;
        if (i < 128)
            s[i] = fminf(s[i], s[i + d]);
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}

// CASE 3 64: f32[1000] f32[1000] f32[1] 1000 => reduction
__global__ void tree_in_registers(const float *x, const float *y, float *total, int n)
{
    __shared__ float s[64];
    int t = threadIdx.x;
    float sum = 0;
    for (int i = blockIdx.x * 64 + t; i < n; i += 64 * gridDim.x)
        sum += x[i] * y[i];
    s[t] = sum;
    __syncthreads();
    for (int d = 32; d > 0; d >>= 1) {
        if (t < d)
            s[t] = sum = sum + s[t + d];
        __syncthreads();
    }
    if (t == 0)
        atomicAdd(total, sum);
}

// CASE 3 128: f32[11*70] f32[70] f32[11] 11 70 => 1 product
__global__ void warp_for_each_row(const float *a, const float *x, float *y, int m, int n)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row >= m)
        return;
    float sum = 0;
    for (int j = lane; j < n; j += 32)
        sum += a[row * n + j] * x[j];
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (lane == 0)
        y[row] = sum;
}

// CASE 2 96: i32[192] i32[192] => 1 reduction
__global__ void butterfly(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, best = in[i];
    for (int d = 1; d < 32; d *= 2)
        best = max(best, __shfl_xor_sync(~0u, best, d));
    out[i] = best - in[i];
}

// CASE 1 64: i32[64] 40 => raised
__global__ void return_before_barrier(int *out, int n)
{
    __shared__ int s[64];
    int t = threadIdx.x, sum = 0;
    if (t >= n)
        return;
    for (int i = 0; i < 3; i++) {
        s[t] = t + i;
        __syncthreads();
        sum += s[n - 1 - t];
        __syncthreads();
    }
    out[t] = sum;
}

// CASE 2 64: f32[128] 30 => 1 loop
__global__ void smooth_in_place(float *data, int steps)
{
    __shared__ float s[64];
    int t = threadIdx.x;
    s[t] = data[blockIdx.x * 64 + t];
    for (int i = 0; i < steps; i++) {
        __syncthreads();
        float next = 0.5f * s[t] + 0.25f * (s[(t + 1) % 64] + s[(t + 63) % 64]);
        __syncthreads();
        s[t] = next;
    }
    data[blockIdx.x * 64 + t] = s[t];
}

// CASE 2 128: i32[256] i32[2] => reduction
__global__ void tree_with_warp_end(const int *in, int *out)
{
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 128 + t];
    __syncthreads();
    if (t < 64)
        s[t] += s[t + 64];
    __syncthreads();
    if (t >= 32)
        return;
    for (int d = 32; d > 0; d /= 2) {
        int sum = s[t] + s[t + d];
        __syncwarp();
        s[t] = sum;
        __syncwarp();
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}

// CASE 2,2 8,8: f32[13*150] f32[150*13] f32[13*13] 13 150 => to 1 product, element-wise
__global__ void prefetch_in_registers(const float *a, const float *b, float *c, int n, int k)
{
    __shared__ float as[8][8], bs[8][8];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 8 + ty, column = blockIdx.x * 8 + tx;
    float sum = 0, left = row < n ? a[row * k + tx] : 0, right = column < n ? b[ty * n + column] : 0;
    for (int next = 8; next < k + 8; next += 8) {
        as[ty][tx] = left;
        bs[ty][tx] = right;
        __syncthreads();
        if (next < k) {
            left = row < n && next + tx < k ? a[row * k + next + tx] : 0;
            right = column < n && next + ty < k ? b[(next + ty) * n + column] : 0;
        }
        for (int i = 0; i < 8; i++)
            sum += as[ty][i] * bs[i][tx];
        __syncthreads();
    }
    if (row < n && column < n)
        c[row * n + column] = sum;
}

// CASE 2,2 8,8: f32[16*160] f32[160*16] f32[16*16] 16 160 => to 2 products, element-wise
__global__ void last_tile_after_the_loop(const float *a, const float *b, float *c, int n, int k)
{
    __shared__ float as[2][8][8], bs[2][8][8];
    int tx = threadIdx.x, ty = threadIdx.y, half = 0;
    int row = blockIdx.y * 8 + ty, column = blockIdx.x * 8 + tx;
    float sum = 0;
    as[0][ty][tx] = a[row * k + tx];
    bs[0][ty][tx] = b[ty * n + column];
    __syncthreads();
    for (int next = 8; next < k; next += 8, half = 1 - half) {
        as[half ^ 1][ty][tx] = a[row * k + next + tx];
        bs[half ^ 1][ty][tx] = b[(next + ty) * n + column];
        for (int i = 0; i < 8; i++)
            sum += as[half][ty][i] * bs[half][i][tx];
        __syncthreads();
    }
    for (int i = 0; i < 8; i++)
        sum += as[half][ty][i] * bs[half][i][tx];
    c[row * n + column] = sum;
}

// CASE 1 64: i32[64] => 1 loop
__global__ void smooth_between_halves(int *data)
{
    __shared__ int s[2][64];
    int t = threadIdx.x, half = 0;
    s[0][t] = data[t];
    for (int i = 0; i < 31; i++, half = 1 - half) {
        __syncthreads();
        s[1 - half][t] = (s[half][t] + s[half][(t + 1) % 64]) / 2 + i;
    }
    data[t] = s[half][t];
}

// One thread wins each key, whichever it is.
// CASE 1 64: i32[64]<8 i32[8] => scatter
__global__ void claim_keys(const int *keys, int *winners)
{
    __shared__ int owners[8];
    int key = keys[threadIdx.x];
    owners[key] = threadIdx.x;
    __syncthreads();
    if (owners[key] == threadIdx.x)
        atomicAdd(&winners[key], 1);
}

// The tiles overlap, and a bool says which threads are inside theirs.
// CASE 3 16: f32[40] f32[40] 40 2 => raised
__global__ void shrinking_tiles(const float *in, float *out, int n, int steps)
{
    __shared__ float s[16];
    int t = threadIdx.x, i = blockIdx.x * (16 - 2 * steps) + t;
    bool is_inside = false;
    float mean = s[t] = in[i];
    for (int step = 1; step <= steps; step++) {
        __syncthreads();
        is_inside = false;
        if (t >= step && t < 16 - step && i < n) {
            is_inside = true;
            mean = (s[t - 1] + s[t + 1]) / 2;
        }
        __syncthreads();
        s[t] = mean;
    }
    if (is_inside)
        out[i] = mean;
}
