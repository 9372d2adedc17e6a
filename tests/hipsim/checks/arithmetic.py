"""The same C expressions on the simulator and on the host's processor.

Each runs with a thread for each element, which uses the vector unit, and with a group for each,
which makes the operands uniform and so uses the scalar unit.
"""

import ctypes
import itertools
import subprocess
from pathlib import Path

import numpy as np
from harness import HERE, LLVM, Module, call, case, random

COUNT = 2048
STACK_SIZE = 0

# In the operands a, b and c of type T. U is the unsigned type of that size, W a type twice as
# wide, and E(x) the elementwise built-in x.
PACKED_INTEGER = """
a + b; a - b; a * b + c; a + b + c; a - 7; a * 1000; a & b | c; a ^ b ^ c; ~(a ^ b); a & ~b
a | ~b; a & b | ~a & c; a << (b & BITS - 1); a >> (b & BITS - 1); (a << 3) + b; (a + b) << 2
a >> 3 & 15; E(min)(a, b); E(max)(a, b); E(min)(E(min)(a, b), c); E(max)(E(max)(a, b), c)
E(max)(E(min)(a, b), c); E(min)(E(max)(a, b), c); E(add_sat)(a, b); E(sub_sat)(a, b); a / 7
E(max)(E(min)(a, b), E(min)(E(max)(a, b), c)); E(bitreverse)(a); a < b; a == b; a >= b
"""
INTEGER = """
b && ~b ? a / b : c; b && ~b ? a % b : c; (W)a * b >> BITS; a > b ? c : a; a <= 1000; a != -5
a < 0 ? -a : a; a > b ? a - b : b - a; (a > b) + c; c - (a < b); (a < b && b < c) != (a > c)
__builtin_popcountg((U)a) + b; __builtin_clzg((U)a, BITS); __builtin_ctzg((U)a, BITS)
(U)a << (b & BITS - 1) | (U)a >> (-b & BITS - 1); (signed char)(a >> 4); (short)a * (short)b + c
(a & 0x7fffff) * (b & 0x7fffff) + c; __builtin_bswap32(a) >> 4; a & 0xff00 | b & 0xff
__builtin_add_overflow(a, b, &c); __builtin_mul_overflow(a, b, &c); a >> (b & BITS - 1) & 1
(unsigned char)(a >> BITS / 2) + (short)(b >> BITS / 2); a ^ 0x80000000u; a + -100000ll
FLOAT_BITS((float)a); DOUBLE_BITS((double)a); FLOAT_BITS((_Float16)(short)a); mix(a, b, c)
"""
# The choice between two zeros is open, and adding zero hides it.
PACKED_FLOAT = """
a + b; a - b; a * b; -a * E(abs)(b); a / b; 1 / a; FMA(a, b, c); FMA(a, -b, (T)3)
FMA(a, (T)1.25, c); a * 2 + (T)0.5; E(min)(a, b) + 0; E(max)(E(max)(a, b), c) + 0
E(max)(E(min)(a, b), c) + 0; E(min)(E(max)(a * b, (T)0), (T)1) + 0; E(copysign)(a, b); E(sqrt)(a)
E(floor)(a); E(ceil)(a); E(trunc)(a); E(roundeven)(a); E(round)(a)
"""
FLOAT = """
a < b; a <= b; a == b; a != b; !(a > b); !(a >= b); a < b || a > b; a > 1 ? -b : c
__builtin_isunordered(a, b); __builtin_isinf(a); __builtin_isnormal(a); __builtin_issubnormal(a)
__builtin_isfpclass(a, 0x0a4); (float)a; (_Float16)(float)a; (float)a * (float)b + (float)c
__builtin_fmaf(a, b, c); E(abs)(a) < 30000 ? (short)a : 0; E(abs)(a) < 2e9 ? (int)a : 0
a > 0 && a < 4e9 ? (unsigned)a : 0; E(abs)(a) < 9e18 ? (long)a : 0; __builtin_ldexp(a, (b < c) - 9)
a > 0 && a < 1e19 ? (unsigned long)a : 0; FRACTION(a); EXPONENT(a)
"""
# Name: NumPy's element, C's element, elements in a vector, W, expressions.
TYPES = {
    "u8": (np.uint8, "unsigned char", 1, "unsigned", PACKED_INTEGER + INTEGER),
    "i16": (np.int16, "short", 1, "int", PACKED_INTEGER + INTEGER),
    "u16": (np.uint16, "unsigned short", 1, "unsigned", PACKED_INTEGER + INTEGER),
    "i32": (np.int32, "int", 1, "long", PACKED_INTEGER + INTEGER),
    "u32": (np.uint32, "unsigned", 1, "unsigned long", PACKED_INTEGER + INTEGER),
    "i64": (np.int64, "long", 1, "__int128", PACKED_INTEGER + INTEGER),
    "u64": (np.uint64, "unsigned long", 1, "unsigned __int128", PACKED_INTEGER + INTEGER),
    "i8x4": (np.int8, "signed char", 4, "int", PACKED_INTEGER),
    "i16x2": (np.int16, "short", 2, "int", PACKED_INTEGER),
    "u16x2": (np.uint16, "unsigned short", 2, "int", PACKED_INTEGER),
    "f16": (np.float16, "_Float16", 1, "int", PACKED_FLOAT + FLOAT),
    "f32": (np.float32, "float", 1, "int", PACKED_FLOAT + FLOAT),
    "f64": (np.float64, "double", 1, "int", PACKED_FLOAT + FLOAT),
    "f16x2": (np.float16, "_Float16", 2, "int", PACKED_FLOAT),
    "f32x2": (np.float32, "float", 2, "int", PACKED_FLOAT),
}
LANGUAGE = ["-xc", "-fwrapv", "-ffp-contract=off", "-fno-math-errno", "-w", f"-I{HERE}"]
LANGUAGE += ["-Xclang", "-ffloat16-excess-precision=none"]


def expressions_of(name):
    return [text.strip() for line in TYPES[name][4].split("\n") for text in line.split(";") if text]


def write_source(name):
    _, element, length, wide, _ = TYPES[name]
    vector = f"__attribute__((ext_vector_type({length})))" if length > 1 else ""
    unsigned = "unsigned " + element.split()[-1]
    body = "".join(f"    RESULT({text})\\\n" for text in expressions_of(name))
    Path(f"{name}.c").write_text(
        f"typedef {element} T {vector};\n#define U {unsigned}\n#define W {wide}\n"
        f"#define BITS (8 * (int)sizeof({element}))\n#define COUNT {COUNT}\n"
        f"#define IS_HALF {int(element == '_Float16')}\n"
        f'#define RESULTS\\\n{body}\n#include "expressions.inc"\n'
    )


def operands(dtype, length):
    """Triples of edge values, then random bits, then numbers of every smaller size."""
    size = COUNT * length
    bits = random.integers(0, 256, (3, size * np.dtype(dtype).itemsize), np.uint8).view(dtype)
    if np.issubdtype(dtype, np.integer):
        limits = np.iinfo(dtype)
        edges = np.array([0, 1, 2, 31, limits.max // 2 + 1, limits.max, limits.min], dtype)
        edges = np.append(edges, ~edges[:1])
        small = bits >> random.integers(0, limits.bits, bits.shape).astype(dtype)
    else:
        limits = np.finfo(dtype)
        edges = [0, -0.0, 1, -2.5, np.inf, np.nan, limits.max, limits.smallest_subnormal]
        small = random.normal(size=bits.shape) * 2.0 ** random.integers(-8, 12, bits.shape)
        bits[np.isnan(bits)] = np.nan
    triples = np.array(list(itertools.product(np.array(edges, dtype), repeat=3))).T
    bits[:, size // 2 :] = small[:, size // 2 :]
    bits[:, : triples.shape[1]] = triples
    return bits


def on_host(name, inputs, results):
    output = Path(f"{name}.so").resolve()
    if not output.exists():
        command = [LLVM / "clang", "-shared", "-fPIC", *LANGUAGE, f"{name}.c", "-lm", "-o", output]
        subprocess.run(command, check=True)
    ctypes.CDLL(output).on_host(*(ctypes.c_void_p(x.ctypes.data) for x in (inputs, results)))


def differences(name, inputs, got, expected):
    wrong = got.view(f"u{got.itemsize}") != expected.view(f"u{got.itemsize}")
    wrong &= (got == got) | (expected == expected)
    for row, text in enumerate(expressions_of(name)):
        for i in np.flatnonzero(wrong[row])[:1]:
            yield f"{text} of {inputs[:, i]} is {got[row, i]}, not {expected[row, i]}"


def compare(name, arch, *flags):
    dtype, _, length, _, _ = TYPES[name]
    inputs = operands(dtype, length)
    expected = np.zeros((len(expressions_of(name)), COUNT * length), dtype)
    write_source(name)
    on_host(name, inputs, expected)
    module = Module(f"{name}.c", arch, *LANGUAGE, *flags)
    call("hipDeviceSetLimit", STACK_SIZE, 8192)
    for kernel, block in (("by_threads", 128), ("by_groups", 1)):
        got = np.full_like(expected, 77)
        module.run(kernel, [COUNT // block], [block], inputs, got)
        wrong = list(differences(name, inputs, got, expected))
        assert not wrong, "\n".join([kernel, *wrong])


def add_cases(arch):
    for name in TYPES:
        case(f"{arch}: arithmetic on {name}", compare, name, arch, arch=arch)
    case(f"{arch}: arithmetic in unoptimised code", compare, "i32", arch, "-O0", arch=arch)
