/* Kernels that use what C cannot say: lanes, groups, address spaces and AMD's own functions. */
#define AMD(name) __builtin_amdgcn_##name
#define X AMD(workitem_id_x)()

static void barrier_in_group(void)
{
    AMD(fence)(__ATOMIC_RELEASE, "workgroup");
    AMD(s_barrier)();
    AMD(fence)(__ATOMIC_ACQUIRE, "workgroup");
}

kernel void reverse(global uint *data)
{
    local uint words[200];
    local uchar bytes[200];
    local uint4 quads[200];

    words[X] = data[X];
    bytes[X] = data[X];
    quads[X] = data[X] * (uint4)(1, 2, 3, 4);
    barrier_in_group();

    uint4 quad = quads[X / 2];

    data[X] = words[199 - X] + words[X / 4] + words[X / 4 + 64] + bytes[199 - X] + quad.x + quad.y +
              quad.z + quad.w;
}

static __attribute__((noinline)) uint exchange(uint *place, uint value)
{
    uint old = *place;

    *place = value;
    return old;
}

kernel void flat(global uint *data)
{
    local uint shared[96];
    uint own = 1000;

    shared[X] = 2000;

    uint old = exchange(X % 3 == 0   ? (uint *)&own
                        : X % 3 == 1 ? (uint *)&shared[X]
                                     : (uint *)&data[X],
                        7);

    data[X] += old + own + shared[X];
}

#define FETCH(name, place, value) __atomic_fetch_##name(place, value, __ATOMIC_RELAXED)
#define ATOMICS(T, U)                                                                         \
    static void update_##T(T *totals, T value)                                                \
    {                                                                                         \
        FETCH(add, &totals[0], value);                                                        \
        FETCH(sub, &totals[1], value);                                                        \
        FETCH(min, &totals[2], value);                                                        \
        FETCH(max, &totals[3], value);                                                        \
        FETCH(min, (U *)&totals[4], value);                                                   \
        FETCH(max, (U *)&totals[5], value);                                                   \
        IF_INTEGER(FETCH(and, &totals[6], value | 0x55); FETCH(or, &totals[7], value & 0x55); \
                   FETCH(xor, &totals[8], value); FETCH(nand, &totals[9], -1);)               \
    }                                                                                         \
    kernel void atomics_##T(global T *values, global T *totals)                               \
    {                                                                                         \
        local T shared[10];                                                                   \
        if (X < 10)                                                                           \
            shared[X] = totals[X];                                                            \
        barrier_in_group();                                                                   \
        __attribute__((always_inline)) update_##T(totals, values[X]);                         \
        __attribute__((always_inline)) update_##T(shared, values[X]);                         \
        barrier_in_group();                                                                   \
        if (X < 10)                                                                           \
            totals[10 + X] = shared[X];                                                       \
    }
#define IF_INTEGER(statements) statements
ATOMICS(short, ushort)
ATOMICS(int, uint)
ATOMICS(long, ulong)
#undef IF_INTEGER
#define IF_INTEGER(statements)
ATOMICS(float, float)
ATOMICS(double, double)

kernel void lanes(global uint *in, global uint (*out)[AMD_LANES])
{
    uint value = in[X];
    ulong odd = AMD(ballot_w64)(value & 1);

    out[0][X] = AMD(ds_bpermute)(4 * (X * 5 + 3), value);
    out[1][X] = AMD(ds_permute)(4 * (AMD_LANES - 1 - X), value);
    out[2][X] = AMD(ds_swizzle)(value, 0x1f | 5 << 10);
    out[3][X] = AMD(ds_swizzle)(value, 0x8000 | 0x1b);
    out[4][X] = AMD(readlane)(value, 19);
    out[5][X] = X > 6 ? AMD(readfirstlane)(value) : 0;
    out[6][X] = AMD(mbcnt_hi)(odd >> 32, AMD(mbcnt_lo)(odd, 0));
    out[7][X] = AMD(update_dpp)(77u, value, 0x103, 15, 15, false);
    out[8][X] = AMD(update_dpp)(77u, value, 0x123, 15, 15, false);
    out[9][X] = AMD(update_dpp)(77u, value, 0x140, 15, 5, false);
}

/* LLVM evaluates the first call itself, and the simulator the second. */
#define HIDE(x)                   \
    ({                            \
        __typeof__(x) hidden = x; \
        __asm("" : "+v"(hidden)); \
        hidden;                   \
    })
#define BOTH(name, a, ...)                                                \
    {                                                                     \
        __auto_type known = AMD(name)(a, ##__VA_ARGS__);                  \
        if (!__builtin_constant_p(known))                                 \
            __builtin_trap();                                             \
        *(global __typeof__(AMD(name)(a, ##__VA_ARGS__)) *)out++ = known; \
        *(global __typeof__(AMD(name)(a, ##__VA_ARGS__)) *)out++ =        \
            AMD(name)(HIDE(a), ##__VA_ARGS__);                            \
    }

kernel void folded(global ulong *out){
    BOTH(perm, 0x81726354u, 0x05f6e7d8u, 0x00030407u) BOTH(perm, 0x81726354u, 0x05f6e7d8u,
                                                           0x08090a0bu)
        BOTH(perm, 0x81726354u, 0x05f6e7d8u, 0x0c0dff01u) BOTH(ubfe, 0x87654321u, 4, 9)
            BOTH(ubfe, 0x87654321u, 28, 9) BOTH(sbfe, 0x87654321u, 4, 11)
                BOTH(sbfe, 0x87654321u, 28, 9) BOTH(fmed3f, 5.0f, -1.0f, 3.5f) BOTH(fractf, -1e-20f)
                    BOTH(fract, -2.75) BOTH(frexp_mantf, 1e-42f) BOTH(frexp_exp, 3e-310)
                        BOTH(sinf, 0.75f) BOTH(cosf, 2.5f) BOTH(rcpf, 3.0f)
#if __clang_major__ >= 21
                            BOTH(trig_preop, 1e10, 0) BOTH(trig_preop, 1e100, 1)
                                BOTH(trig_preop, 1e300, 2)
#endif
}

kernel void estimate(global double *data)
{
    data[X] = AMD(rcp)(data[X]);
}

kernel void clocks(global ulong *out)
{
    out[0] = __builtin_readsteadycounter();
    out[1] = __builtin_readcyclecounter();
    out[2] = __builtin_readsteadycounter();
    out[3] = __builtin_readcyclecounter();
}
