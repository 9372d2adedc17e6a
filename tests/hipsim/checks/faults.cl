/* Kernels that go wrong, or that do when `index` is too large. */
#define KERNEL(name) kernel void name(global uint *data, uint index)
#define X __builtin_amdgcn_workitem_id_x()

constant uint table[4] = {1, 2, 3, 4};

KERNEL(global_store)
{
    data[index] = 1;
}
KERNEL(global_load)
{
    data[0] = data[index + X];
}
KERNEL(scalar_load)
{
    data[0] = data[index];
}
KERNEL(global_atomic)
{
    __atomic_fetch_add(&data[index], 1, __ATOMIC_RELAXED);
}

KERNEL(shared_store)
{
    local volatile uint shared[16];

    shared[index] = 1;
}

KERNEL(scratch_store)
{
    volatile uint own[16];

    own[index] = 1;
}

KERNEL(constant_store)
{
    *(global volatile uint *)(ulong)&table[index] = 1;
}
KERNEL(misaligned_atomic)
{
    __atomic_fetch_add((global uint *)((ulong)data + 2), 1, __ATOMIC_RELAXED);
}
KERNEL(unknown)
{
    __asm volatile("v_cubeid_f32 v0, v0, v0, v0");
}
KERNEL(undecodable)
{
    __asm volatile(".long 0xffffffff, 0xffffffff");
}
KERNEL(uncounted_register)
{
    __asm volatile("v_mov_b32 v200, 0");
}
KERNEL(endless)
{
    for (;;)
        __asm volatile("");
}
KERNEL(trap)
{
    __builtin_trap();
}

KERNEL(no_wait)
{
    __asm volatile("global_load_dword %0, %1, off\n v_mov_b32 %0, %0" : "=&v"(index) : "v"(data));
}

/* Each round of this loop has four instructions, and one of them is idle. */
KERNEL(counted)
{
    __asm volatile("s_mov_b32 s20, 0\n"
                   "1: s_nop 0\n s_add_u32 s20, s20, 1\n s_cmp_lt_u32 s20, %0\n s_cbranch_scc1 1b"
                   :
                   : "s"(__builtin_amdgcn_readfirstlane(index))
                   : "s20", "scc");
}
