// What OpenCL C has and CUDA lacks. The right results are in formulas.c and launches.c.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define KERNEL(name) kernel void name(global const uint *in, global uint *out, int n)
#define G get_global_id(0)

kernel void work_items(global uint *out, uint axis)
{
    size_t x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - get_global_offset(1);
    size_t z = get_global_id(2) - get_global_offset(2);
    global uint *mine = out + 7 * (x + get_global_size(0) * (y + get_global_size(1) * z));
    mine[0] = get_global_id(axis);
    mine[1] = get_local_id(axis);
    mine[2] = get_group_id(axis);
    mine[3] = get_global_size(axis);
    mine[4] = get_local_size(axis);
    mine[5] = get_num_groups(axis);
    mine[6] = get_work_dim();
}

kernel void local_arguments(local uchar *bytes, global uint *out, local ulong *wide, uint4 v)
{
    local uint fixed[33];
    uint t = get_local_id(0), other = get_local_size(0) - 1 - t;
    bytes[t] = t + get_group_id(0);
    wide[t] = (ulong)t << 40;
    fixed[t] = v.y * t;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[G] = bytes[other] + (uint)(wide[other] >> 32) + fixed[other] + v.w;
}

KERNEL(swizzles)
{
    uint8 v = vload8(G, in);
    v.even = v.odd + v.s6420;
    vstore8(v, G, out);
}

KERNEL(narrow_leading_zeros)
{
    uchar byte = ((global const uchar *)in)[4 * G];
    ushort word = ((global const ushort *)in)[2 * G + 1];
    uchar first = byte ? clz(byte) : (uchar)-1;
    ushort second = word ? clz(word) : (ushort)-1;
    ((global uchar *)out)[4 * G] = first;
    ((global uchar *)out)[4 * G + 1] = 0;
    ((global ushort *)out)[2 * G + 1] = second;
}

KERNEL(unaligned_vectors)
{
    vstore3(vload3(G, in + 1).zxy, G, out);
}

KERNEL(vector_element_by_index)
{
    uint4 v = vload4(G, in);
    v[G % 4] = 0;
    out[G] = v[in[G] % 4];
}

KERNEL(vector_comparisons)
{
    char4 v = as_char4(in[G]);
    out[G] = as_uint(select(v, (char4)(1), v < (char4)(0)));
}

KERNEL(saturating_conversions)
{
    int x = (int)in[G] >> 22;
    out[G] = convert_uchar_sat(x) | (uchar)convert_char_sat(x * 0.5f) << 8;
}

KERNEL(shifts_take_the_count_modulo)
{
    out[G] = (in[G] << G) + (in[G] >> (G + 7)) + rotate(in[G], (uint)G);
}

KERNEL(integer_functions)
{
    uint a = in[G], b = in[G + 1];
    out[G] = add_sat(a, b) ^ hadd(a, b) ^ mul_hi(a, b) ^ abs_diff(a, b) ^ clamp(a, 99u, 1u << 31);
}

KERNEL(byte_in_an_unset_word)
{
    volatile struct { char tag; int values[2]; } record;
    record.tag = -20;
    record.values[1] = in[G];
    out[G] = record.tag + record.values[1];
}

constant ushort squares[] = {0, 1, 4, 9, 16, 25, 36};

kernel void constant_memory(constant uint *in, global uint *out, int n)
{
    out[G] = in[G] + in[n] + squares[G % 7];
}

KERNEL(geometry)
{
    float4 v = (float4)(G, 1, 2, 3);
    out[G] = dot(v, v) + cross(v, (float4)(0, 0, 1, 0)).x;
}

kernel __attribute__((reqd_work_group_size(48, 1, 1))) void
required_block(global const uint *in, global uint *out, int n)
{
    local uint total;
    if (get_local_id(0) == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&total);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[G] = total;
}

kernel void widen_halves(global const half *in, global float *out)
{
    out[G] = vload_half(G, in);
}

kernel void narrow_to_halves(global const float *in, global half *out)
{
    vstore_half(in[G], G, out);
}

kernel void half_arithmetic(global const half *in, global half *out)
{
    half a = in[G], b = in[G * 31 % 65536];
    out[G] = a < b ? a + b : a * b;
}
