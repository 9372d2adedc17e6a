// Compares `tested`, which the test supplies as IR, with REFERENCE on pseudo-random operands of
// every magnitude. An f32 function is judged in f64, and an f64 one against the host's own.
extern "C" __device__ REAL tested(REAL x, REAL y);

__device__ REAL operand(unsigned long long seed, unsigned kind)
{
    const REAL specials[] = {0, 1, 2, 3, INFINITY, NAN, 0.5, 1.5};
    for (int round = 0; round < 2; round++)
        seed = (seed ^ seed >> 29) * 0xbf58476d1ce4e5b9;
    REAL sign = seed >> 40 & 1 ? -1 : 1;
    REAL unit = (seed >> 11) * 0x1p-53;

    switch (kind % 8) {
    case 0:
        return sign * specials[seed >> 61];
    case 1:
    case 2:
        return sizeof(REAL) == 4 ? __uint_as_float(seed >> 32) : __longlong_as_double(seed);
    case 3:
        return sign * unit * 40000;
    case 4:
        return sign * unit * 150;
    case 5:
        return sign * (REAL)(seed >> 54);
    case 6:
        /* A few steps from a power of two, where results come closest to a tie. */
        return sign * ldexp(1 + ((int)(seed >> 60) - 8) * (sizeof(REAL) == 4 ? 0x1p-24 : 0x1p-53), (int)(seed >> 56 & 3));
    default:
        return sign * unit * 4;
    }
}

__device__ double ulps_between(double got, double exact)
{
    const bool is_float = sizeof(REAL) == 4;

    if (isnan(got) || isnan(exact))
        return isnan(got) && isnan(exact) ? 0 : INFINITY;
    if (exact == 0 || isinf((REAL)exact))
        return got == (REAL)exact && signbit(got) == signbit(exact) ? 0 : INFINITY;
    int exponent = max(ilogb(exact), is_float ? -126 : -1022);
    return ldexp(fabs(got - exact), (is_float ? 23 : 52) - exponent);
}

__global__ void judge(double bound)
{
    unsigned t = blockIdx.x * blockDim.x + threadIdx.x;
    REAL a = operand(2ull * t + 1, t), b = operand(2ull * t + 2, t / 8);
    double x = a, y = b, got = tested(a, b), error = ulps_between(got, REFERENCE);

    if (error > bound)
        printf("%a and %a give %a, off by %g ulps\n", x, y, got, error);
    if (t == 0)
        printf("judged\n");
}
