// As bugs.cu, in OpenCL C.
#define KERNEL(name) kernel void name(global int *data)

KERNEL(global_id_is_not_guarded)
{
    data[get_global_id(0) + 5] = 1; // BUG: block 1,0,0, thread 59,0,0: out of bounds: it writes 4 bytes at offset 512 of 'data'
}

KERNEL(local_barrier_is_missing)
{
    local int s[64];
    s[get_local_id(0)] = 1;                           // NOTE: thread 63,0,0 writes it here
    data[get_global_id(0)] = s[63 - get_local_id(0)]; // BUG: thread 0,0,0: data race
}

constant int primes[3] = {2, 3, 5};

KERNEL(table_is_too_short)
{
    data[get_global_id(0)] = primes[get_local_id(0) % 4]; // BUG: thread 3,0,0: out of bounds: it reads 4 bytes at offset 12 of 'primes', which has 12 bytes
}
