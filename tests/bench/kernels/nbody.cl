// The acceleration of each body (x, y, z, mass) by all others, in shared tiles. Blocks are 256.
#define BLOCK 256

__kernel void nbody(__global const float4 *bodies, __global float4 *accelerations, int n,
                    float softening)
{
    __local float4 tile[BLOCK];
    int t = get_local_id(0);
    int i = get_global_id(0);
    float4 self = i < n ? bodies[i] : (float4)(0.0f, 0.0f, 0.0f, 0.0f);

    float ax = 0.0f, ay = 0.0f, az = 0.0f;
    for (int start = 0; start < n; start += BLOCK) {
        tile[t] = start + t < n ? bodies[start + t] : (float4)(0.0f, 0.0f, 0.0f, 0.0f);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < BLOCK; j++) {
            float4 other = tile[j];
            float dx = other.x - self.x;
            float dy = other.y - self.y;
            float dz = other.z - self.z;
            float inverse = rsqrt(dx * dx + dy * dy + dz * dz + softening);
            float pull = other.w * inverse * inverse * inverse;
            ax += dx * pull;
            ay += dy * pull;
            az += dz * pull;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        accelerations[i] = (float4)(ax, ay, az, 0.0f);
}
