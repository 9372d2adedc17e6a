// Addresses of every pattern. Mirrored: the host runs this text too. Where the device can wrap host
// memory, a page that traps lies right before and right after both buffers.
#include "common.h"

KERNEL(guard_at_the_end, ANY_BLOCK)
{
    if (g < n)
        (out + WORDS - n)[g] = (in + WORDS - n)[g] + 1;
}

KERNEL(guard_at_the_start, ANY_BLOCK)
{
    int i = g - 5;
    if (i >= 0)
        out[i] = in[i] + 1;
    OUT(1) = g > 0 ? in[g - 1] : 0;
}

KERNEL(guard_for_each_width, ANY_BLOCK)
{
    if (g >= n)
        return;
    ((u8 *)(out + WORDS) - n)[g] = ((const u8 *)(in + WORDS) - n)[g];
    OUT(1) = ((const u16 *)(in + WORDS) - n)[g];
    OUT(2) = fold64(((const u64 *)(in + WORDS) - n)[g]);
    if (g >= 3)
        ((u16 *)out)[g - 3] = ((const i8 *)in)[g - 3];
}

KERNEL(guard_in_two_dimensions, ANY_BLOCK)
{
    int width = gridDim.x * blockDim.x - 1;
    int height = max(1, (int)(gridDim.y * blockDim.y) - 1);
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const u32 *image = in + WORDS - width * height;
    if (x >= width || y >= height || threadIdx.z + blockIdx.z > 0)
        return;
    u32 below = y + 1 < height ? image[(y + 1) * width + x] : 0;
    (out + WORDS - width * height)[y * width + x] = image[y * width + x] + below;
    out[x * height + y] = y > 0 ? in[(y - 1) * width + x] : image[x];
}

KERNEL(strides_up_to_the_end, ANY_BLOCK)
{
    int last = THREADS * BLOCKS - 1;
    OUT(0) = (in + WORDS - 1 - 2 * last)[2 * g];
    OUT(1) = (in + WORDS - 1 - 3 * last)[3 * g];
    OUT(2) = (in + WORDS - 1 - 4 * last)[4 * g];
    (out + WORDS - 1 - 2 * last)[2 * g] = g;
    if (g < n)
        OUT(3) = (in + WORDS - 2 * n)[2 * g] - (in + WORDS - 2 * n)[2 * g + 1];
}

KERNEL(reversed_at_both_ends, ANY_BLOCK)
{
    OUT(1) = in[WORDS - 1 - g];
    out[WORDS - 1 - g] = g;
    if (g < n)
        out[n - 1 - g] = in[n - 1 - g] + in[2 * (n - 1 - g)] + g;
}

KERNEL(wild_addresses_in_idle_lanes, ANY_BLOCK)
{
    u64 wild = (u64)IN(0) << 13;
    bool idle = IN(1) % 3 == 0 || t == 0;
    u64 index = idle ? wild : (u64)g;
    if (IN(1) % 3 != 0 && t + in[AT_ZERO] != 0)
        out[index] = in[index + 1];
    const u32 *pointer = IN(2) & 1 ? in + g : (const u32 *)0;
    if (pointer)
        OUT(1) = *pointer;
}

KERNEL(wild_uniform_address_under_an_empty_mask, ANY_BLOCK)
{
    u64 wild = (u64)in[AT_MINUS_ONE] << 10;
    u32 x = t;
    if (IN(0) % 7 > 7 + in[AT_ZERO])
        x = in[wild];
    for (u32 i = 0; i < IN(1) * in[AT_ZERO]; i++)
        out[wild] = in[wild + 1];
    for (u32 i = 0; i < in[AT_ZERO]; i++)
        x += in[wild + 2];
    OUT(0) = x;
}

KERNEL(unsigned_index_wraps, ANY_BLOCK)
{
    u32 i = in[AT_MINUS_ONE] - 4 + g;
    if (i < (u32)n)
        out[i] = in[i];
    u32 down = 2 + in[AT_ZERO] - g;
    if (down < (u32)n)
        OUT(1) = in[down];
    OUT(2) = in[(0x80000000u + in[AT_ZERO] + g) * 2];
}

KERNEL(builtin_index_wraps, ONE_DIMENSION)
{
    u32 i = blockIdx.x * blockDim.x + threadIdx.x - 3;
    if (i < (u32)n)
        out[i] = in[i] + in[i + 3];
    int j = threadIdx.x - blockDim.x / 2;
    OUT(1) = (in + 2048)[j];
}

KERNEL(signed_index_wraps, ANY_BLOCK)
{
    int i = (int)(0x7ffffffau + in[AT_ZERO] + g);
    const u8 *bytes = (const u8 *)in;
    if (i < 0)
        OUT(0) = bytes[(i64)i + 0x80000000ll];
    else
        OUT(1) = bytes[(i64)i - 0x7ffffffall];
    OUT(2) = (u32)((i64)i >> 20);
}

KERNEL(narrow_indices_wrap, ANY_BLOCK)
{
    const u32 *middle = in + 40000;
    OUT(0) = in[(u8)(t + 250)];
    OUT(1) = middle[(i8)(t + 120)];
    OUT(2) = in[(u16)(g + 65530)];
    OUT(3) = middle[(i16)(g + 32760 + in[AT_ZERO])];
    OUT(4) = in[(u8)(n - t)];
    if (g < 256)
        out[5 * SLOT_WORDS + (u8)(g + n + 200)] = g;
}

KERNEL(negative_indices, ANY_BLOCK)
{
    const u32 *end = in + WORDS;
    OUT(0) = end[-1 - g];
    OUT(1) = (in + 64)[t - 20];
    OUT(2) = (in + 4096)[(t - 20) / 4] + (in + 4096)[(t - 20) % 8];
    OUT(3) = (in + 4096)[(t - 21) >> 1];
    OUT(4) = end[~g];
}

KERNEL(clamped_indices, ANY_BLOCK)
{
    const u32 *tail = in + WORDS - n;
    OUT(0) = in[max(g - 2, 0)];
    OUT(1) = tail[min(g + 2, n - 1)];
    OUT(2) = tail[min(max(g - 3, 0), n - 1)];
    OUT(3) = in[min((u32)g - 1, (u32)n)];
    OUT(4) = in[abs(g - 9)];
    OUT(5) = tail[g < n ? g : 0];
}

KERNEL(divided_indices, ANY_BLOCK)
{
    int width = n % 13 + 3;
    OUT(0) = in[g / 2] + in[g / 32 + 100] + in[g >> 6];
    OUT(1) = in[g % 8] + in[(g + 3) % 16] + in[g % 7];
    OUT(2) = in[g / width * 64 + g % width];
    OUT(3) = in[(g + 1) % n];
    OUT(4) = in[(u32)(g + n) / 16 * 17 + (u32)(g + n) % 16];
    OUT(5) = in[t / 3 * 3];
}

KERNEL(bitwise_indices, ANY_BLOCK)
{
    OUT(0) = in[g ^ 1] + in[g ^ 21] + in[g ^ 64];
    OUT(1) = in[g ^ n];
    OUT(2) = in[g | 4] + in[g & ~3] + in[(g + 5) & 31];
    OUT(3) = in[g & n] + in[g | n];
    OUT(4) = in[(g << 1 | 1)] + in[g << (n & 3)];
    out[5 * SLOT_WORDS + (g ^ (n & 63))] = g;
}

KERNEL(indices_by_axis, ANY_BLOCK)
{
    u32 x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
    OUT(0) = in[x] + 3 * in[y] + 5 * in[z];
    OUT(1) = in[x + y];
    OUT(2) = in[y * (n % 100) + x + z * 1000];
    OUT(3) = in[x * blockDim.y + y];
    OUT(4) = in[2048 + x - y] + in[x * y];
    OUT(5) = in[y * 16 + x];
}

KERNEL(strided_stores_leave_gaps, ANY_BLOCK)
{
    out[3 * g] = in[g * (n % 5)];
    if (IN(0) & 1)
        out[4 * SLOT_WORDS + 2 * g + 1] = in[17 * g];
    ((u8 *)(out + 8 * SLOT_WORDS))[2 * g] = t;
    ((u16 *)(out + 9 * SLOT_WORDS))[3 * g] = t;
    if (IN(1) & 1)
        ((u8 *)(out + 12 * SLOT_WORDS))[g] = t;
}

KERNEL(one_lane_stores_a_narrowed_value, ANY_BLOCK)
{
    u32 x = OUT(1) = IN(0) + 1;
    u64 wide = ((u64 *)(out + 2 * SLOT_WORDS))[g] = (u64)x * IN(1);
    if (t == 0) {
        ((u8 *)(out + 4 * SLOT_WORDS))[g] = x;
        ((u16 *)(out + 5 * SLOT_WORDS))[g] = x;
        OUT(6) = wide;
    }
}

KERNEL(gather_and_scatter, ANY_BLOCK)
{
    u32 place = (g * 1237 + 11) % SLOT_WORDS;
    out[place] = in[in[IN(0) % WORDS] % WORDS];
    ((u8 *)(out + SLOT_WORDS))[place] = ((const u8 *)in)[4 * WORDS - 1 - IN(1) % 9];
    ((u16 *)(out + 2 * SLOT_WORDS))[place] = ((const u16 *)in)[2 * WORDS - 1 - IN(2) % 9];
    ((u64 *)(out + 4 * SLOT_WORDS))[place] = ((const u64 *)in)[IN(3) % (WORDS / 2)];
}

KERNEL(uniform_stores, ANY_BLOCK)
{
    out[BLOCK] = n;
    if (t == THREADS / 2)
        out[100 + BLOCK] = IN(0);
    if (t == THREADS - 1)
        out[200 + BLOCK] += g;
    if (IN(1) % 50 == 0)
        out[300 + BLOCK] = 1;
    if (threadIdx.x == blockDim.x - 1)
        out[SLOT_WORDS + g / blockDim.x] = IN(2);
    for (int i = 0; i < 5; i++)
        if (t == (i * 13) % THREADS)
            out[400 + BLOCK * 5 + i] = IN(i);
}

KERNEL(accesses_that_may_alias, ANY_BLOCK)
{
    u32 *first = &OUT(0), *second = &OUT(IN(0) & 1);
    *first = 1;
    *second = 2;
    OUT(2) = *first;
    ((u8 *)first)[1] = 7;
    OUT(3) = *first;
    for (int i = 0; i < n % 3 + 2; i++)
        *second += *first;
}

KERNEL(pointers_walk_and_compare, ANY_BLOCK)
{
    const u32 *end = in + g + t % 6, *p = in + g;
    u32 x = 0;
    while (p < end && *p % 5)
        x += *p++;
    OUT(0) = x;
    OUT(1) = (u32)(end - p) + 16 * (p == end);
    OUT(2) = *(const u32 *)(((u64)p + 15) & ~(u64)15);
}

KERNEL(pointers_kept_in_memory, ANY_BLOCK)
{
    __shared__ const u32 *table[1024];
    const u32 *mine[3] = {in + g, in + n, &OUT(1)};
    table[t] = in + IN(0) % 999;
    __syncthreads();
    OUT(0) = *table[THREADS - 1 - t] + *mine[IN(1) % 3];
}

KERNEL(pointer_to_any_space, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 mine = 5;
    s[t] = 6;
    u32 *p = IN(0) % 3 == 0 ? &mine : IN(0) % 3 == 1 ? &s[t] : &OUT(2);
    *p += IN(1);
    OUT(0) = mine;
    OUT(1) = s[t];
}

KERNEL(pointers_to_any_space_in_memory, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    __shared__ u32 *table[1024];
    u32 mine[2] = {1, 2};
    u32 *places[4] = {&mine[t & 1], &s[t], &OUT(3), 0};
    int other = THREADS - 1 - t;
    s[t] = 3;
    table[t] = IN(0) & 1 ? &s[t] : &OUT(4);
    u32 *p = places[IN(1) % 4];
    if (p)
        *p += IN(2);
    OUT(0) = mine[0] + 7 * mine[1] + 31 * s[t];
    OUT(1) = (p == &s[t]) + 2 * (p == &mine[0]) + 4 * (p == places[IN(3) % 4]) + 8 * !p;
    __syncthreads();
    *table[other] ^= 0x55;
    __syncthreads();
    OUT(2) = s[t] + (table[other] == &s[other]);
}

KERNEL(every_width_in_any_space, ANY_BLOCK)
{
    __shared__ u64 s[1024];
    u64 mine = 0, *global = (u64 *)(out + 4 * SLOT_WORDS) + g;
    u8 *p = (u8 *)(IN(0) % 3 == 0 ? &mine : IN(0) % 3 == 1 ? &s[t] : global);
    u16 half = IN(2);
    u64 wide = (u64)IN(4) * IN(5);
    s[t] = 0;
    memcpy(p, &wide, sizeof wide);
    p[IN(1) % 8] = t;
    memcpy(p + IN(3) % 7, &half, sizeof half);
    OUT(0) = fold64(mine);
    OUT(1) = fold64(s[t]);
    OUT(2) = p[IN(6) % 8];
}

KERNEL(shared_pointers_swap_and_walk, ANY_BLOCK)
{
    __shared__ u32 first[1030], second[1030];
    u32 *from = first, *to = second, *found = 0;
    for (int i = t; i < 1030; i += THREADS)
        first[i] = second[i] = in[i];
    __syncthreads();
    for (int i = 0; i < n % 3 + 2; i++) {
        u32 *old = from;
        to[t] = from[t + 1] + i;
        __syncthreads();
        from = to;
        to = old;
    }
    for (u32 *p = from + t; p != from + t + 5 && !found; p++)
        found = *p % 4 ? 0 : p;
    OUT(0) = found ? (u32)(found - from) + *found : 9999;
    OUT(1) = from == first;
}

KERNEL(shared_pointer_rounded_as_an_integer, ANY_BLOCK)
{
    __shared__ u32 other[1024];
    __shared__ u32 s[1024 + 8];
    u32 *start = (u32 *)(((u64)(s + n % 3) + 15) & ~(u64)15);
    start[t] = IN(0);
    other[t] = IN(1);
    __syncthreads();
    OUT(0) = start[THREADS - 1 - t] + other[t / 2];
    OUT(1) = (s + (start - s))[t / 2];
}

KERNEL(packed_structs_in_shared_memory, ANY_BLOCK)
{
    __shared__ struct __attribute__((packed)) {
        u8 tag;
        double real;
        u16 half;
        u32 word;
    } s[1024];
    int other = THREADS - 1 - t;
    s[t].tag = t;
    s[t].real = IN(0);
    s[t].half = IN(1);
    s[t].word = IN(2);
    __syncthreads();
    OUT(0) = (u32)s[other].real + s[other].tag;
    OUT(1) = s[other].word ^ s[other].half;
}

KERNEL(blocks_share_the_words_of_their_bytes, ANY_BLOCK)
{
    int place = t * BLOCKS + BLOCK;
    ((u8 *)out)[place] = IN(0);
    ((volatile u16 *)(out + SLOT_WORDS))[place] = IN(1);
    ((u8 *)out)[place] += ((volatile u16 *)(out + SLOT_WORDS))[place] >> 8;
}

KERNEL(global_memory_across_barriers, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 *row = &OUT(0) - t, sum = 0;
    row[t] = IN(0);
    __syncthreads();
    for (int i = 0; i < n % 3 + 2; i++) {
        s[t] = row[(t + i + 1) % THREADS];
        __syncthreads();
        sum += s[THREADS - 1 - t] + row[(t + 7 * i) % THREADS];
        __syncthreads();
    }
    row[t] = sum;
}

KERNEL(private_array_sorted, ANY_BLOCK)
{
    u32 values[12];
    int count = t % 12 + 1;
    for (int i = 0; i < count; i++) {
        int j = i;
        for (; j > 0 && values[j - 1] > IN(i); j--)
            values[j] = values[j - 1];
        values[j] = IN(i);
    }
    for (int i = 0; i < count; i++)
        OUT(i) = values[i];
}

KERNEL(private_array_with_uniform_index, ANY_BLOCK)
{
    u32 counts[40] = {1, 2, 3};
    for (int i = 0; i < n % 7 + 9; i++) {
        if (IN(i) & 1)
            counts[in[i] % 40] += 1;
    }
    OUT(0) = counts[in[7] % 40] + 100 * counts[n % 40];
    OUT(1) = counts[t % 40];
}

KERNEL(private_memory_as_other_types, ANY_BLOCK)
{
    union {
        u8 bytes[16];
        u16 halves[8];
        u32 words[4];
        u64 wide[2];
        float real;
    } u;
    for (int i = 0; i < 4; i++)
        u.words[i] = IN(i);
    u.bytes[IN(4) % 16] = t;
    u.halves[n % 8] ^= 0x5555;
    OUT(0) = fold64(u.wide[t & 1]);
    OUT(1) = u.halves[t % 8];
    u.real = (float)t;
    OUT(2) = u.bytes[2] + fold64(u.wide[0]);
}

typedef struct {
    u8 tag;
    u16 size;
    u32 items[3];
    u64 total;
} record;

static __device__ __noinline__ record grown(record r, int which)
{
    r.items[which] += r.tag;
    r.total += r.size;
    return r;
}

KERNEL(structs_copied_and_passed, ANY_BLOCK)
{
    record r = ((const record *)in)[g];
    record bigger = grown(r, t % 3);
    record *result = (record *)out + g;
    if (t & 1)
        r = bigger;
    result->size = r.size;
    result->total = r.total;
    for (int i = 0; i < 3; i++)
        result->items[i] = r.items[i];
    ((record *)(out + 8 * SLOT_WORDS))[g] = ((const record *)in)[IN(0) % 100];
}

typedef struct __attribute__((packed)) {
    u8 tag;
    u32 word;
    u16 low : 5, high : 11;
} packed_record;

KERNEL(packed_structs_and_bit_fields, ANY_BLOCK)
{
    const packed_record *from = (const packed_record *)in + g;
    packed_record *to = (packed_record *)out + g;
    to->word = from->word + from->low;
    to->high = from->high + from->tag;
}

KERNEL(copies_of_any_length, ANY_BLOCK)
{
    u8 scratch[24];
    memset(scratch, t, sizeof scratch);
    memcpy(scratch + t % 3, (const u8 *)in + g, IN(0) % 21);
    memcpy(out + 8 * g, scratch, sizeof scratch);
    memset(out + 8 * g + 6, 0xab, t % 9);
}

__constant__ i16 weights[2][5] = {{1, -2, 3, -4, 5}, {600, 700, -800, 900, 1000}};
__device__ u32 seeds[4] = {11, 22, 33, 44};
__device__ const struct {
    char name[6];
    double factor;
} units[] = {{"metre", 1.0}, {"foot", 0.25}, {"mile", 1609.0}};

KERNEL(tables_in_the_module, ANY_BLOCK)
{
    OUT(0) = weights[t & 1][IN(0) % 5] + weights[1][n % 5];
    OUT(1) = seeds[t % 4];
    OUT(2) = units[t % 3].name[t % 5] + (u32)(units[IN(1) % 3].factor * 8);
    OUT(3) = "conformance"[t % 12];
}

KERNEL(each_thread_walks_its_own_row, ANY_BLOCK)
{
    u32 all = 0, some = 1;
    int length = n % 53, start = (int)(IN(0) % 999);
    for (int j = 0; j < length; j++)
        all = mix(all, in[g * 7 + j] + in[start + j + 3] * j);
    if (IN(1) % 3 != 0)
        for (int j = n % 5 - 2; j < n % 71; j++)
            some = mix(some, in[start + 2 + j]);
    OUT(0) = all;
    OUT(1) = some;
}

KERNEL(rows_of_memory_run_along_y, ANY_BLOCK)
{
    int row = (int)(threadIdx.x + blockDim.x * threadIdx.z), column = (int)threadIdx.y;
    int width = n % 3 + (int)blockDim.y;
    u32 sum = 0;
    if (row + column != 5)
        for (int k = 0; k < n % 11 + 9; k++)
            sum += in[row * width + k] * in[k * width + column] + in[row * width + column + k];
    OUT(0) = sum + t;
}

KERNEL(records_whole_and_with_gaps, ANY_BLOCK)
{
    const u32 *from = in + 6 * g;
    u8 *pixel = (u8 *)out + 3 * g;
    u32 *to = out + SLOT_WORDS + 4 * (u32)g;
    pixel[2] = from[0] + from[5], pixel[0] = from[1] ^ from[4], pixel[1] = from[2] - from[3];
    if (g < n)
        to[3] = from[1], to[0] = ((const u16 *)in)[from[0] % 999], to[1] = ((const u8 *)in)[t * 77];
}

KERNEL(neighbours_by_xor_and_a_tree, POWER_OF_TWO | ONE_DIMENSION)
{
    __shared__ u32 s[1024];
    s[t] = IN(0);
    for (int stride = n % THREADS; stride > 0; stride /= 2) {
        __syncthreads();
        if ((t ^ stride) > t && s[t] > s[t ^ stride]) {
            u32 larger = s[t];
            s[t] = s[t ^ stride];
            s[t ^ stride] = larger;
        }
        __syncthreads();
        if (t <= stride)
            s[t] += stride;
    }
    OUT(0) = s[t];
}

KERNEL(rows_of_uneven_length_are_copied, ANY_BLOCK)
{
    int width = 7 + in[AT_ZERO], k = IN(0) % 4;
    for (; k < width; k++)
        out[g * width + k] = in[t * width + k];
    OUT(8) = k;
}
