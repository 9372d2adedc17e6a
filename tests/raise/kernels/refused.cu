// Kernels that cannot be proved. The line to blame is marked.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

// CASE 2 64: f32[128] f32[64] => refused 'llvm.store' may write one element of 'out' from two threads
__global__ void two_writers(const float *in, float *out)
{
    out[INDEX / 2] = in[INDEX]; // HERE
}

// CASE 2 64: f32[64] => refused 'llvm.store' may write one element of 'out' from two threads
__global__ void two_blocks(float *out)
{
    out[threadIdx.x] = blockIdx.x; // HERE
}

// CASE 1 64: f32[7] => refused may write one element of 'out' from two threads
__global__ void squares(float *out)
{
    out[threadIdx.x * threadIdx.x % 7] = threadIdx.x; // HERE
}

// The rows are shorter than the block.
// CASE 1 16,4: f32[100] 15 => refused may write one element of 'out' from two threads
__global__ void rows_overlap(float *out, int width)
{
    out[threadIdx.y * width + threadIdx.x] = threadIdx.y; // HERE
}

// CASE 2 64: f32[129] => refused 'llvm.store' may race with another thread's read of 'data'
__global__ void shift_in_place(float *data)
{
    data[INDEX] = data[INDEX + 1]; // HERE
}

// CASE 2 64: f32[128] f32[128] => refused may race with another thread's write of 'data'
__global__ void barrier_between_blocks(float *data, float *out)
{
    data[INDEX] = 1;
    __syncthreads();
    out[INDEX] = data[127 - INDEX]; // HERE
}

// CASE 1 64: f32[640] f32[64] => refused may race with another thread's write of
__global__ void missing_barrier(const float *in, float *out)
{
    __shared__ float s[64];
    float sum = 0;
    for (int i = 0; i < 10; i++) {
        s[threadIdx.x] = in[i * 64 + threadIdx.x];
        __syncthreads();
        sum += s[63 - threadIdx.x]; // HERE
    }
    out[threadIdx.x] = sum;
}

// CASE 1 64: f32[64] => refused 'gpu.barrier' may not be the one
__global__ void barriers_apart(float *out)
{
    __shared__ float s[64];
    if (threadIdx.x < 32) {
        __syncthreads();
        out[threadIdx.x] = s[threadIdx.x + 32];
    } else {
        s[threadIdx.x] = 1;
        __syncthreads(); // HERE
    }
}

// CASE 1 64: i32[64]<100 => refused 'scf.while' ends on data
__global__ void ends_on_data(int *data)
{
    int x = data[threadIdx.x], steps = 0;
    while (x > 1) { // HERE
        x = x % 2 ? 3 * x + 1 : x / 2;
        steps++;
    }
    data[threadIdx.x] = steps;
}

// CASE 1 64: f32[64*50] i32[64] => refused ends on data
__global__ void breaks_on_data(const float *in, int *out)
{
    int i = 0;
    for (; i < 50; i++) // HERE
        if (in[threadIdx.x * 50 + i] > 0.9f)
            break;
    out[threadIdx.x] = i;
}

// CASE 1 64: f32[63] => refused may reach outside the 63 elements of 'out'
__global__ void past_the_end(float *out)
{
    out[threadIdx.x] = 1; // HERE
}

// CASE 1 64: i32[1] i32[64] => refused 'llvm.atomicrmw' has a result that depends on the order
__global__ void tickets(int *next, int *out)
{
    out[threadIdx.x] = atomicAdd(next, 1); // HERE
}

// CASE 1 64: f32[64] => refused may race with another thread's write
__global__ void warp_barrier_for_block(float *out)
{
    __shared__ float s[64];
    s[threadIdx.x] = threadIdx.x;
    __syncwarp();
    out[threadIdx.x] = s[(threadIdx.x + 1) % 64]; // HERE
}

// No two threads of a block meet, and none stores its block's id.
// CASE 4 4: f32[1] => refused may write one element of 'out' from two threads
__global__ void one_writer_in_each_block(float *out)
{
    if (threadIdx.x == blockIdx.x)
        *out = threadIdx.x; // HERE
}

// CASE 1 64: f32[64*40] f32[64] => refused may race with another thread's
__global__ void fills_the_half_in_use(const float *in, float *out)
{
    __shared__ float s[2][64];
    float sum = 0;
    s[0][threadIdx.x] = s[1][threadIdx.x] = 0;
    __syncthreads();
    for (int i = 0, half = 0; i < 40; i++, half ^= 1) {
        s[half][threadIdx.x] = in[i * 64 + threadIdx.x];
        sum += s[half][63 - threadIdx.x]; // HERE
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}

// CASE 1 64: f32[64*40] f32[64] 39 => refused may race with another thread's
// CASE 1 64: f32[64*40] f32[64] 0 => refused may race with another thread's
__global__ void one_trip_lacks_a_barrier(const float *in, float *out, int barriers)
{
    __shared__ float s[64];
    float sum = 0;
    for (int i = 0; i < 41; i++) {
        s[threadIdx.x] = in[i % 40 * 64 + threadIdx.x];
        __syncthreads();
        sum += s[63 - threadIdx.x];
        if (i < barriers)
            __syncthreads();
    }
    out[threadIdx.x] = sum;
}
