/* What the standard forbids and vendors' compilers take. The values follow from C's rules. */
#include "expect.h"

#define I(x) ((x) + zero)
#define F(x) as_float(as_int(x) + zero)
#define TILE(row, column) tile[row][column]

typedef unsigned int uint;
const float scale = 2;
struct packed { uint low : 4, high : 4; };

inline int twice(int x) { return 2 * x; }
int popcount(float x) { return 7; }
int sometimes(int x) { if (x < 0) return; return x; }

kernel void declarations(__write_only global int *report, size_t zero)
{
    register struct packed bits = {I(3), 5};

    EXPECT(twice(I(2)) * scale == 8 && popcount(1.0f) == 7 && sometimes(I(1)) == 1);
    EXPECT(bits.low + bits.high == 8);
}

kernel void mixed_arguments(global int *report, int zero)
{
    int calls = 0;

    EXPECT(min(get_global_size(0) + 4, I(9)) == 5 && max(I(3u), 4) == 4 && min(I(-1), 2u) == 2);
    EXPECT(max(F(-1.0f), 0.5) == 0.5 && clamp(F(2.0f), 0.0, 1.0) == 1 && fmin(I(2), 3) == 2);
    EXPECT(sqrt(I(16)) == 4 && pow(F(3.0f), 2.0) == 9 && fabs(I(-16777217)) == 16777217);
    EXPECT(mad24(I(2u), 3, get_local_size(0)) == 7 && mul24(I(2u), 4) == 8);
    EXPECT(rotate(I(0x80000001u), 1) == 3 && rotate((uchar)I(0x81), 1) == 3 && ldexp(I(3), 2) == 12);
    EXPECT(min(max(calls++, 5u), 9L) == 5 && calls == 1);
    /* Calls that were valid keep their types. */
    EXPECT(sizeof(min((char)1, (char)2)) == 1 && sizeof(sqrt(2.0f)) == 4 && sizeof(sqrt(2.0h)) == 2);
    EXPECT(all(max((float2)(F(1.0f), 3), 2) == (float2)(2, 3)) && sizeof(pow(1.0f, 2)) == 4);
}

#define TENTH 0.1

kernel void conversions(global int *report, int zero)
{
    local int slots[2];
    local int2 *pair = (int2 *)slots;
    global const uint *count = (const uint *)report;
    float4 v = F(10.0f);
    uchar4 bytes = I(200);
    double third = I(1) / 3.0;

    float4 tenths = v * TENTH, same = third * 3 * v;
    int2 sized = (int2)I(-3) * get_local_size(0);
    half2 halves = (half2)I(3) * 0.5f;
    EXPECT(tenths.x == 10.0f * 0.1f && same.y == 10 && third != (float)third);
    bytes += I(50) +
             50;
    EXPECT(bytes.z == 44 && sized.y == -3);
    EXPECT(halves.x == 1.5h && __LINE__ == 57);
    *pair = (int2)(I(5), 6);
    EXPECT(slots[1] == 6 && count == (global void *)report);
    EXPECT(select(third, 2.0, zero == 0) == 2 && select(F(1.5f), 0, zero) == 1.5f);
    EXPECT(all(select((int2)I(1), (int2)2, (int2)(1, -1)) == (int2)(1, 2)));
}

int from_neighbour(int x)
{
    constant int offsets[] = {10, 20}, none = 0;
    local int slots[40];

    slots[get_local_id(0)] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    return slots[get_local_id(0) ^ 1] + offsets[1] + none;
}

kernel void inner_variables(global int *all_reports, int zero)
{
    int report[2] = {0, 0};
    int t = get_local_id(0), tile = 5;

    if (zero == 0) { /* } */
        const int rows = 5;
        __local float tile[rows][8] __attribute__((aligned(64))), total; // }

        TILE(t / 8, t % 8) = t;
        total = 3;
        barrier(CLK_LOCAL_MEM_FENCE);
        EXPECT(tile[4 - t / 8][7 - t % 8] == 39 - t && total == 3 && sizeof tile == 160);
        EXPECT(__LINE__ == 87);
    }
    for (int i = 0; i < 2; i++) {
        volatile local uint total;

        if (t == 0 && i == 0)
            total = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_inc(&total);
        barrier(CLK_LOCAL_MEM_FENCE);
        EXPECT(total == 40 * (i + 1));
    }
    local ulong wide[40];
    wide[t] = 1;
    atomic_add(wide + t, 1UL << 40);
    EXPECT(atomic_cmpxchg(wide + t, (1UL << 40) + 1, 3UL << 50) >> 40 == 1 && wide[t] >> 50 == 3);
    EXPECT(tile == 5 && from_neighbour(t) == (t ^ 1) + 20);
    atomic_add(all_reports, report[0]);
    atomic_max(all_reports + 1, report[1]);
}

kernel __attribute__((intel_reqd_sub_group_size(8))) void vendors(global int *all_reports, int zero)
{
    local uint block[80];
    int report[2] = {0, 0};
    int t = get_local_id(0), lane = t % 8;

    EXPECT(amd_bitalign(I(0x12345678u), 0x9abcdef0u, 40u) == 0x789abcde);
    EXPECT(amd_bytealign(I(1u), 2u, 4u) == 2 && amd_bfm(I(3u), 4u) == 0x70);
    EXPECT(amd_bfe(I(0xabcdu), 4u, 8u) == 0xbc && amd_bfe(I(0xabcd), 4u, 8u) == -0x44);
    EXPECT(amd_lerp(I(0xff010203u), 0xfe020304u, 0x01000100u) == 0xff010303);
    EXPECT(amd_sad(I(0x01020304u), 0x04030201u, 1u) == 9 && amd_sadhi(I(3u), 1u, 5u) == 0x20005);
    EXPECT(amd_sad4((uint4)I(7u), (uint4)(1, 2, 3, 4), 1) == 19 && amd_max3(I(1), 5, 2) == 5);
    EXPECT(amd_pack((float4)(1, 2, 3, I(4))) == 0x04030201 && amd_unpack2(I(0x04030201u)) == 3);
    EXPECT(intel_sub_group_shuffle((float2)t, 3).y == t - lane + 3);
    EXPECT(intel_sub_group_shuffle_down(lane, lane + 8, 3) == lane + 3);
    EXPECT(intel_sub_group_shuffle_up(lane - 8, lane, 2) == lane - 2);
    intel_sub_group_block_write2(block + t / 8 * 16, (uint2)(t, t + 100));
    barrier(CLK_LOCAL_MEM_FENCE);
    EXPECT(block[8] == 100 && block[17] == 9 && intel_sub_group_block_read4(block).w == lane + 108);
    atomic_add(all_reports, report[0]);
    atomic_max(all_reports + 1, report[1]);
}
