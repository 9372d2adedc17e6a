/* Kernels that are built several times, with different options. */
#define AMD(name) __builtin_amdgcn_##name
#define X AMD(workitem_id_x)()

kernel void place(global uint *out, uchar first, ulong second, ushort third)
{
    uint x = AMD(workgroup_id_x)() * AMD(workgroup_size_x)() + X;
    uint y = AMD(workgroup_id_y)() * AMD(workgroup_size_y)() + AMD(workitem_id_y)();
    uint z = AMD(workgroup_id_z)() * AMD(workgroup_size_z)() + AMD(workitem_id_z)();

    out[(z * AMD(grid_size_y)() + y) * AMD(grid_size_x)() + x] =
        x + 100 * y + 10000 * z + first + (second >> 32) + third;
}

/* LLVM makes this a scan over the active lanes, from DPP or from a loop of lane reads. */
kernel void scan(global uint *data, global uint *total)
{
    if (data[X] % 5)
        data[X] = __atomic_fetch_add(total, data[X], __ATOMIC_RELAXED);
}
