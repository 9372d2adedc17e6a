// A radix-2 stage of Stockham's transform, one butterfly a thread. It joins transforms of `span`.
__kernel void fft_stage(__global const float2 *in, __global float2 *out, int span, int pairs)
{
    int i = get_global_id(0);
    if (i >= pairs)
        return;

    int k = i & (span - 1);
    float angle = -3.14159265f * k / span;
    float c = cos(angle), s = sin(angle);
    float2 a = in[i], b = in[i + pairs];
    float real = b.x * c - b.y * s, imaginary = b.x * s + b.y * c;
    out[2 * i - k] = (float2)(a.x + real, a.y + imaginary);
    out[2 * i - k + span] = (float2)(a.x - real, a.y - imaginary);
}
