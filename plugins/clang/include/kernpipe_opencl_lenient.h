/* What the remedies of leniency.c need. It is included only after clang has refused a file. */
#pragma clang system_header

local void *__kp_local_variable(ulong number, ulong size, ulong alignment);

/* Calls that match no overload best. Scalars of several types go to the type that `pick` makes of
 * their sum. Those of one type that the function takes stay, and so do those beside a vector. */
#define __KP_IS_SCALAR(x) (__builtin_classify_type(x) <= __builtin_classify_type(1.0f))
#define __KP_SCALAR(x) __builtin_choose_expr(__KP_IS_SCALAR(x), x, 0)
#define __KP_ALIKE(x, y) __builtin_types_compatible_p(__typeof__(x), __typeof__(y))
#define __KP_ANY(x) x
#define __KP_WORD(x) __builtin_choose_expr(__KP_ALIKE(x, 0) || __KP_ALIKE(x, 0L), 0, 0u)
#define __KP_REAL(x) \
    __builtin_choose_expr(__builtin_classify_type(x) == __builtin_classify_type(1.0f), x, 1.0)
#define __KP_AS_COMMON(x) \
    __builtin_choose_expr(__kp_converts, (__typeof__(__kp_common))__KP_SCALAR(x), x)
#define __KP_CALL(pick, call, a, b, c)                                                          \
    ({                                                                                          \
        __auto_type __kp_a = (a);                                                               \
        __auto_type __kp_b = (b);                                                               \
        __auto_type __kp_c = (c);                                                               \
        __auto_type __kp_sum = __KP_SCALAR(__kp_a) + __KP_SCALAR(__kp_b) + __KP_SCALAR(__kp_c); \
        __auto_type __kp_common = pick(__kp_sum);                                               \
        enum {                                                                                  \
            __kp_converts = __KP_IS_SCALAR(__kp_a) && __KP_IS_SCALAR(__kp_b) &&                 \
                            __KP_IS_SCALAR(__kp_c) &&                                           \
                            !(__KP_ALIKE(__kp_a, __kp_b) && __KP_ALIKE(__kp_a, __kp_c) &&       \
                              __KP_ALIKE(__kp_sum, __kp_common))                                \
        };                                                                                      \
        call;                                                                                   \
    })
#define __KP_CALL_1(pick, f, a) __KP_CALL(pick, f(__KP_AS_COMMON(__kp_a)), a, __kp_a, __kp_a)
#define __KP_CALL_2(pick, f, a, b) \
    __KP_CALL(pick, f(__KP_AS_COMMON(__kp_a), __KP_AS_COMMON(__kp_b)), a, b, __kp_a)
#define __KP_CALL_3(pick, f, a, b, c) \
    __KP_CALL(pick, f(__KP_AS_COMMON(__kp_a), __KP_AS_COMMON(__kp_b), __KP_AS_COMMON(__kp_c)), a, b, c)
#define __KP_FOURTH(a, b, c, chosen, ...) chosen
#define __KP_CALL_MIXED(pick, f, ...) \
    __KP_FOURTH(__VA_ARGS__, __KP_CALL_3, __KP_CALL_2, __KP_CALL_1, )(pick, f, __VA_ARGS__)
/* The first argument alone decides, as in ldexp. */
#define __KP_CALL_FIRST(f, a, b) __KP_CALL(__KP_REAL, f(__KP_AS_COMMON(__kp_a), b), a, __kp_a, __kp_a)
/* A count follows the type of what it rotates. */
#define __KP_ROTATE(a, b)                    \
    ({                                       \
        __auto_type __kp_a = (a);            \
        rotate(__kp_a, (__typeof__(__kp_a))(b)); \
    })

/* Scalars are chosen as by the conditional operator, whatever their types. */
#define __KP_SELECT(a, b, c)                                                                  \
    ({                                                                                        \
        __auto_type __kp_a = (a);                                                             \
        __auto_type __kp_b = (b);                                                             \
        __auto_type __kp_c = (c);                                                             \
        enum {                                                                                \
            __kp_scalars = __KP_IS_SCALAR(__kp_a) && __KP_IS_SCALAR(__kp_b) &&                \
                           __KP_IS_SCALAR(__kp_c)                                             \
        };                                                                                    \
        __builtin_choose_expr(__kp_scalars,                                                   \
                              __KP_SCALAR(__kp_c) ? __KP_SCALAR(__kp_b) : __KP_SCALAR(__kp_a), \
                              select(__KP_OF_VECTORS(__kp_a), __KP_OF_VECTORS(__kp_b),        \
                                     __KP_OF_VECTORS(__kp_c)));                               \
    })
#define __KP_OF_VECTORS(x) __builtin_choose_expr(__kp_scalars, 0, x)

#define __KP_OVERLOAD __attribute__((overloadable, convergent))

/* Another target's constraints would stop the whole file, so a statement becomes a refused call. */
#ifdef __KP_ASSEMBLY
void __kp_assembly(void);
enum { __kp_operands };
#define __kp_operands(...) 0
#define asm __kp_assembly(), __kp_operands
#define __asm asm
#define __asm__ asm
#define volatile(...)
#define __volatile__(...)
#endif

#ifdef __KP_AMD_MEDIA_OPS
#define __KP_AMD(U, S)                                                          \
    static U __KP_OVERLOAD amd_bitalign(U high, U low, U count)                 \
    {                                                                           \
        return low >> count | high << 1 << ~count;                              \
    }                                                                           \
    static U __KP_OVERLOAD amd_bytealign(U high, U low, U count)                \
    {                                                                           \
        return amd_bitalign(high, low, count << 3);                             \
    }                                                                           \
    static U __KP_OVERLOAD amd_bfm(U width, U offset)                           \
    {                                                                           \
        return ((U)1 << width) - 1 << offset;                                   \
    }                                                                           \
    static U __KP_OVERLOAD amd_bfe(U x, U offset, U width)                      \
    {                                                                           \
        return x >> offset & ((U)1 << width) - 1;                               \
    }                                                                           \
    static S __KP_OVERLOAD amd_bfe(S x, U offset, U width)                      \
    {                                                                           \
        S field = as_##S(as_##U(x >> offset) << -width) >> -width;              \
        return (width & 31) == 0 ? (S)0 : field;                                \
    }                                                                           \
    static U __KP_OVERLOAD amd_lerp(U x, U y, U rounding)                       \
    {                                                                           \
        return (x & y) + ((x ^ y) >> 1 & 0x7f7f7f7fu) + ((x ^ y) & rounding & 0x01010101u); \
    }                                                                           \
    static U __KP_OVERLOAD amd_sad(U x, U y, U sum)                             \
    {                                                                           \
        for (uint i = 0; i < 32; i += 8)                                        \
            sum += abs_diff(x >> i & 255, y >> i & 255);                        \
        return sum;                                                             \
    }                                                                           \
    static U __KP_OVERLOAD amd_sadhi(U x, U y, U sum)                           \
    {                                                                           \
        return sum + (amd_sad(x, y, (U)0) << 16);                               \
    }
__KP_AMD(uint, int)
__KP_AMD(uint2, int2)
__KP_AMD(uint4, int4)
__KP_AMD(uint8, int8)
__KP_AMD(uint16, int16)
#define amd_min3(x, y, z) min(min(x, y), z)
#define amd_max3(x, y, z) max(max(x, y), z)

static uint amd_sad4(uint4 x, uint4 y, uint sum)
{
    uint4 sums = amd_sad(x, y, (uint4)0);
    return sum + sums.x + sums.y + sums.z + sums.w;
}

static uint amd_pack(float4 x)
{
    return as_uint(convert_uchar4_sat(x));
}

#define __KP_AMD_UNPACK(byte, width)                              \
    static float##width __KP_OVERLOAD amd_unpack##byte(uint##width x) \
    {                                                             \
        return convert_float##width(x >> 8 * byte & 255);         \
    }
#define __KP_AMD_UNPACKS(width) \
    __KP_AMD_UNPACK(0, width) __KP_AMD_UNPACK(1, width) __KP_AMD_UNPACK(2, width) __KP_AMD_UNPACK(3, width)
__KP_AMD_UNPACKS() __KP_AMD_UNPACKS(2) __KP_AMD_UNPACKS(4) __KP_AMD_UNPACKS(8) __KP_AMD_UNPACKS(16)
#endif

#ifdef __KP_INTEL_SUB_GROUPS
/* Two values stand side by side, as one row of twice the sub-group's size. */
#define __KP_INTEL_SHUFFLES(T)                                                          \
    T __KP_OVERLOAD intel_sub_group_shuffle(T, uint);                                   \
    T __KP_OVERLOAD intel_sub_group_shuffle_xor(T, uint);                               \
    T __KP_OVERLOAD intel_sub_group_broadcast(T, uint);                                 \
    static T __KP_OVERLOAD intel_sub_group_shuffle_down(T current, T next, uint delta)  \
    {                                                                                   \
        uint place = get_sub_group_local_id() + delta;                                  \
        current = intel_sub_group_shuffle(current, place);                              \
        next = intel_sub_group_shuffle(next, place);                                    \
        return place < get_max_sub_group_size() ? current : next;                       \
    }                                                                                   \
    static T __KP_OVERLOAD intel_sub_group_shuffle_up(T previous, T current, uint delta) \
    {                                                                                   \
        return intel_sub_group_shuffle_down(previous, current, get_max_sub_group_size() - delta); \
    }
#define __KP_EACH_WIDTH(form, T) form(T) form(T##2) form(T##3) form(T##4) form(T##8) form(T##16)
__KP_EACH_WIDTH(__KP_INTEL_SHUFFLES, char)
__KP_EACH_WIDTH(__KP_INTEL_SHUFFLES, uchar)
__KP_EACH_WIDTH(__KP_INTEL_SHUFFLES, short)
__KP_EACH_WIDTH(__KP_INTEL_SHUFFLES, ushort)
__KP_EACH_WIDTH(__KP_INTEL_SHUFFLES, int)
__KP_EACH_WIDTH(__KP_INTEL_SHUFFLES, uint)
__KP_EACH_WIDTH(__KP_INTEL_SHUFFLES, float)
__KP_INTEL_SHUFFLES(long)
__KP_INTEL_SHUFFLES(ulong)
__KP_INTEL_SHUFFLES(half)
__KP_INTEL_SHUFFLES(double)

/* Element i of each work-item's vector is in row i of the block. */
#define __KP_INTEL_BLOCK(space, T, suffix, width, count)                                \
    static T##width __KP_OVERLOAD intel_sub_group_block_read##suffix##width(const space T *p) \
    {                                                                                   \
        T##width x;                                                                     \
        _Pragma("unroll") for (uint i = 0; i < count; i++)                              \
            ((T *)&x)[i] = p[get_sub_group_local_id() + i * get_max_sub_group_size()];  \
        return x;                                                                       \
    }                                                                                   \
    static void __KP_OVERLOAD intel_sub_group_block_write##suffix##width(space T *p, T##width x) \
    {                                                                                   \
        _Pragma("unroll") for (uint i = 0; i < count; i++)                              \
            p[get_sub_group_local_id() + i * get_max_sub_group_size()] = ((T *)&x)[i];  \
    }
#define __KP_INTEL_WIDTHS(space, T, suffix)                                           \
    __KP_INTEL_BLOCK(space, T, suffix, , 1) __KP_INTEL_BLOCK(space, T, suffix, 2, 2)  \
    __KP_INTEL_BLOCK(space, T, suffix, 4, 4) __KP_INTEL_BLOCK(space, T, suffix, 8, 8) \
    __KP_INTEL_BLOCK(space, T, suffix, 16, 16)
#define __KP_INTEL_BLOCKS(T, suffix) __KP_INTEL_WIDTHS(global, T, suffix) __KP_INTEL_WIDTHS(local, T, suffix)
__KP_INTEL_BLOCKS(uint, )
__KP_INTEL_BLOCKS(uint, _ui)
__KP_INTEL_BLOCKS(uchar, _uc)
__KP_INTEL_BLOCKS(ushort, _us)
__KP_INTEL_BLOCKS(ulong, _ul)
#endif

/* A double constant cannot meet a vector of floats. The file was then written for a device with no
 * doubles, on which constants are floats. One that names the type was not. */
#ifdef __KP_SINGLE_CONSTANTS
#pragma GCC poison double double2 double3 double4 double8 double16
#endif
