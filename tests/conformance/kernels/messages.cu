#include <assert.h>
#include <stdio.h>

__global__ void print_kinds(int n, double x, long long big)
{
    __shared__ char word[4];
    char own[3] = {'o', 'k', 0};

    word[threadIdx.x] = 'a' + threadIdx.x;
    __syncthreads();
    if (threadIdx.x != 2)
        return;
    printf("%d %5u|%-4x|%+03hhd %lld %c %%\n", -n, n, 31 * n, 255, big, 'A' + n);
    printf("%f %.2e %g %*.*f\n", x, x * 1000, (float)x, 8, 1, x);
    printf("%s %s %.4s [%5s]\n", n > 0 ? "yes" : "no", own, word, "");
    printf(n == 7 ? "seven\n" : "other %d\n", printf("%d%d", 1, 2));
}

__global__ void print_each(int rounds)
{
    for (int i = 0; i < rounds; i++)
        if (threadIdx.x % 3 != 1)
            printf("%u.%u.%d\n", blockIdx.x, threadIdx.x, i);
}

__global__ void assert_below(unsigned *out, unsigned n)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;

    assert(i != n);
    __syncthreads();
    out[i] = i;
}
