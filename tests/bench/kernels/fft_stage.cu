// A radix-2 stage of Stockham's transform, one butterfly a thread. It joins transforms of `span`.
__global__ void fft_stage(const float2 *in, float2 *out, int span, int pairs)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pairs)
        return;

    int k = i & (span - 1);
    float angle = -3.14159265f * k / span;
    float c = cosf(angle), s = sinf(angle);
    float2 a = in[i], b = in[i + pairs];
    float real = b.x * c - b.y * s, imaginary = b.x * s + b.y * c;
    out[2 * i - k] = make_float2(a.x + real, a.y + imaginary);
    out[2 * i - k + span] = make_float2(a.x - real, a.y - imaginary);
}
