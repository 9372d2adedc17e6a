// Calls through pointers, and virtual functions.
#include "expect.h"

struct Pair {
    int a, b;
    __device__ int first() const { return a; }
    __device__ int second() const { return b; }
};
__device__ int add(Pair p) { return p.a += p.b; }
__device__ int multiply(Pair p) { return p.a * p.b; }
__device__ int (*table[])(Pair) = {add, multiply, nullptr};

struct Shape {
    __device__ virtual int corners() const = 0;
};
struct Triangle : Shape {
    __device__ int corners() const override { return 3; }
};
struct Polygon : Shape {
    int count;
    __device__ int corners() const override { return count; }
};

__global__ void pointers(int *report, int zero)
{
    Pair p = {3, 5};
    EXPECT(table[zero](p) == 8 && table[zero + 1](p) == 15);
    EXPECT(table[zero] == add && !table[zero + 2]);
    EXPECT((p.*(zero ? &Pair::first : &Pair::second))() == 5);

    Triangle triangle;
    Polygon polygon;
    polygon.count = 7;
    const Shape *shapes[] = {&triangle, &polygon};
    EXPECT(shapes[zero]->corners() == 3 && shapes[zero + 1]->corners() == 7);
}

__global__ void wild(int *out)
{
    *out = table[2]({1, 2});
}
