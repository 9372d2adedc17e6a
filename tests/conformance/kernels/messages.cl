kernel void print_vectors(float x)
{
    printf("%2.2v4hlf %#v4hhx %v3hd\n", (float4)(1, 2, 3, x), (uchar4)(0xfa, 0xfb, 0xfc, 0xfd),
           (short3)(-1, 0, 1));
    printf("%d %s\n", printf("%.1f ", x), "end");
}
