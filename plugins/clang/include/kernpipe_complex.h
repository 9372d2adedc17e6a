/* Complex numbers in C's style, for a prefix (cu or hip), a precision and its suffix. */
#pragma once

#define __KP_COMPLEX(p, Name, Real, f)                                                             \
    typedef Real##2 p##Name;                                                                       \
    __KP_BOTH p##Name make_##p##Name(Real x, Real y) { return {x, y}; }                            \
    __KP_BOTH Real p##Creal##f(p##Name a) { return a.x; }                                          \
    __KP_BOTH Real p##Cimag##f(p##Name a) { return a.y; }                                          \
    __KP_BOTH Real p##Cabs##f(p##Name a) { return hypot(a.x, a.y); }                               \
    __KP_BOTH Real p##Csqabs##f(p##Name a) { return a.x * a.x + a.y * a.y; }                       \
    __KP_BOTH p##Name p##Conj##f(p##Name a) { return {a.x, -a.y}; }                                \
    __KP_BOTH p##Name p##Cadd##f(p##Name a, p##Name b) { return {a.x + b.x, a.y + b.y}; }          \
    __KP_BOTH p##Name p##Csub##f(p##Name a, p##Name b) { return {a.x - b.x, a.y - b.y}; }          \
    __KP_BOTH p##Name p##Cmul##f(p##Name a, p##Name b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    __KP_BOTH p##Name p##Cfma##f(p##Name a, p##Name b, p##Name c) { return p##Cadd##f(p##Cmul##f(a, b), c); } \
    __KP_BOTH p##Name p##Cdiv##f(p##Name a, p##Name b)                                             \
    {                                                                                              \
        Real scale = 1 / (fabs(b.x) + fabs(b.y));                                                  \
        a = {a.x * scale, a.y * scale}, b = {b.x * scale, b.y * scale};                            \
        p##Name product = p##Cmul##f(a, p##Conj##f(b));                                            \
        return {product.x / p##Csqabs##f(b), product.y / p##Csqabs##f(b)};                         \
    }
#define __KP_COMPLEX_TYPES(p)                                                                      \
    __KP_COMPLEX(p, FloatComplex, float, f)                                                        \
    __KP_COMPLEX(p, DoubleComplex, double, )                                                       \
    typedef float2 p##Complex;                                                                     \
    __KP_BOTH float2 make_##p##Complex(float x, float y) { return {x, y}; }                        \
    __KP_BOTH double2 p##ComplexFloatToDouble(float2 a) { return {a.x, a.y}; }                     \
    __KP_BOTH float2 p##ComplexDoubleToFloat(double2 a) { return {(float)a.x, (float)a.y}; }
