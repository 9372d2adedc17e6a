/* Written for OpenCL 1.1, on a device with no doubles. */
#include "expect.h"

typedef struct { int value; } atomic_int;

void add_to(float4 *sum, float4 x)
{
    private float4 *own = sum;
    *own += x * 0.5 * sqrt(4);
}

kernel void old_dialect(global int *report, int zero)
{
    atomic_int generic = {zero}, pipe = {2};
    float4 sum = 1;

    add_to(&sum, (float4)(generic.value, pipe.value, 3, 4));
    EXPECT(all(sum == (float4)(1, 3, 4, 5)) && sizeof(0.5) == 4);
}
