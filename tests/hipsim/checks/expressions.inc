/* Computes RESULTS for operands of type T, on the host and on a device. arithmetic.py has both. */
#define E(name) __builtin_elementwise_##name
#define FLOAT_BITS(x) __builtin_bit_cast(unsigned, (float)(x))
#define DOUBLE_BITS(x) __builtin_bit_cast(unsigned long, x)
#define FRACTION(x) __builtin_frexp(x, &exponent)
#define EXPONENT(x) (FRACTION(x), __builtin_isfinite(x) ? exponent : 0)

/* On the host, older compilers round a half twice, by way of a float. */
#if IS_HALF && !defined(__AMDGPU__)
static T FMA(T a, T b, T c)
{
    _Float16 *x = (_Float16 *)&a, *y = (_Float16 *)&b, *z = (_Float16 *)&c;

    for (unsigned i = 0; i < sizeof(T) / 2; i++)
        x[i] = __builtin_fma(x[i], y[i], z[i]);
    return a;
}
#else
#define FMA E(fma)
#endif

static unsigned add(unsigned a, unsigned b)
{
    return a + b;
}

static unsigned recur(unsigned a, unsigned b)
{
    return a % 4 ? recur(a - 1, b * 3) * 5 ^ recur(a / 4 * 4, a) : b;
}

/* Uneven loops, recursion, calls through a relocated table, and arrays in registers and scratch. */
static __attribute__((noinline)) unsigned mix(unsigned a, unsigned b, unsigned c)
{
    static unsigned (*volatile const functions[])(unsigned, unsigned) = {add, recur};
    typedef unsigned sixteen __attribute__((ext_vector_type(16)));
    sixteen registers = c;
    volatile unsigned short memory[8];

    for (unsigned i = 0; i < 8; i++)
        memory[i] = a >> i;
    for (unsigned i = 0; i < b % 5 && i != c % 8; i++)
        registers[(a + i) % 16] += memory[(c + i) % 8];
    return functions[c % 2](registers[a % 16], registers[b % 16]);
}

#define RESULT(expression)                                     \
    {                                                          \
        T a = in[i], b = in[COUNT + i], c = in[2 * COUNT + i]; \
        int exponent;                                          \
        out[i] = (T)(expression);                              \
        out += COUNT;                                          \
    }

#ifdef __AMDGPU__
#define GLOBAL __attribute__((address_space(1)))
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void

KERNEL by_threads(const GLOBAL T *restrict in, GLOBAL T *restrict out)
{
    unsigned i = __builtin_amdgcn_workgroup_id_x() * 128 + __builtin_amdgcn_workitem_id_x();

    RESULTS
}

KERNEL by_groups(const __attribute__((address_space(4))) T *in, GLOBAL T *restrict out)
{
    unsigned i = __builtin_amdgcn_workgroup_id_x();

    RESULTS
}
#else
void on_host(const T *in, T *results)
{
    for (unsigned i = 0; i < COUNT; i++) {
        T *out = results;

        RESULTS
    }
}
#endif
