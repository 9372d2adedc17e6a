// Kernels for the tests of the application API.
kernel void add(global int *data, int amount) { data[get_global_id(0)] += amount; }

kernel void twice_plus(global int *data, int amount)
{
    data[get_global_id(0)] = 2 * data[get_global_id(0)] + amount;
}

kernel void number_blocks(global int *out)
{
    size_t x = get_group_id(0), y = get_group_id(1), z = get_group_id(2);
    out[x + get_num_groups(0) * (y + get_num_groups(1) * z)] += x + 1000 * y + 1000000 * z + 1;
}

__attribute__((reqd_work_group_size(8, 1, 1))) kernel void fixed(global int *out)
{
    out[0] = get_local_size(0);
}

kernel void pieces(global int *out, local char *first, local int *second)
{
    size_t t = get_local_id(0);
    first[t] = t;
    second[t] = 100 * t;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = first[2 - t] + second[2 - t];
}

typedef struct {
    int values[600];
} table;

kernel void by_value(global int *out, char small, table large, long wide)
{
    out[0] = small + large.values[0] + large.values[599] + (wide >> 32);
}

global int counter = 40;

kernel void count(global int *out) { out[0] = ++counter; }

kernel void peek(global int *out) { out[0] = counter; }

kernel void is_null(global int *out, global int *pointer) { out[0] = pointer ? *pointer : -1; }

kernel void sum(global float *out, float a, float b) { out[0] = a + b; }

kernel void wait_for_flag(global int *flag)
{
    while (atomic_add(flag, 0) == 0)
        ;
}

kernel void raise_flag(global int *flag) { atomic_add(flag, 1); }

kernel void large_private(global int *data)
{
    int own[4096];
    for (int i = 0; i < 4096; i++)
        own[i] = i;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (own[data[0]] < 0)
        data[1] = 1;
}
