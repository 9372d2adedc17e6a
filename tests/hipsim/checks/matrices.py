"""WMMA and MFMA against NumPy's product, with the register layouts of AMD's manuals."""

from pathlib import Path

import numpy as np
from harness import Module, case, random, same

# Name in clang: side, depth, blocks, input, output.
PRODUCTS = {
    "gfx1100": {
        "wmma_f32_16x16x16_f16_w32(a, b, c)": (16, 16, 1, "half", "float"),
        "wmma_f32_16x16x16_bf16_w32(a, b, c)": (16, 16, 1, "bfloat", "float"),
        "wmma_f16_16x16x16_f16_w32(a, b, c, true)": (16, 16, 1, "half", "half"),
        "wmma_bf16_16x16x16_bf16_w32(a, b, c, true)": (16, 16, 1, "bfloat", "bfloat"),
        "wmma_i32_16x16x16_iu8_w32(true, a, true, b, c, false)": (16, 16, 1, "char", "int"),
    },
    "gfx942": {
        "mfma_f32_16x16x16f16": (16, 16, 1, "half", "float"),
        "mfma_f32_32x32x8f16": (32, 8, 1, "half", "float"),
        "mfma_f32_16x16x4f16": (16, 4, 4, "half", "float"),
        "mfma_f32_4x4x4f16": (4, 4, 16, "half", "float"),
        "mfma_f32_16x16x16bf16_1k": (16, 16, 1, "bfloat", "float"),
        "mfma_f32_32x32x8bf16_1k": (32, 8, 1, "bfloat", "float"),
        "mfma_i32_16x16x32_i8": (16, 32, 1, "char", "int"),
        "mfma_i32_32x32x16_i8": (32, 16, 1, "char", "int"),
        "mfma_f32_16x16x4f32": (16, 4, 1, "float", "float"),
        "mfma_f32_32x32x2f32": (32, 2, 1, "float", "float"),
        "mfma_f32_32x32x1f32": (32, 1, 2, "float", "float"),
        "mfma_f64_16x16x4f64": (16, 4, 1, "double", "double"),
    },
}
DTYPES = {"half": "f2", "float": "f4", "double": "f8", "char": "i1", "int": "i4"}


def encode(values, element):
    if element == "bfloat":
        return (values.astype("f4", order="C").view("u4") >> 16).astype("u2")
    return values.astype(DTYPES[element], order="C")


def vector(element, length):
    if element == "char":
        return "long" if length == 8 else "int4"
    element = element.replace("bfloat", "short")
    return element if length == 1 else f"{element} __attribute__((ext_vector_type({length})))"


def factor_in_lanes(arch, rows):
    """`rows` is A, or B transposed, as block, row and k."""
    blocks, side, depth = rows.shape
    if arch == "gfx1100":
        return np.tile(rows[0], (2, 1))
    return rows.reshape(blocks * side, 64 // (blocks * side), -1).swapaxes(0, 1).reshape(64, -1)


def sum_in_lanes(arch, matrix, element):
    blocks, side, _ = matrix.shape
    lanes = 32 if arch == "gfx1100" else 64
    lane, item = np.indices((lanes, matrix.size // lanes))
    if arch == "gfx1100":
        held = matrix[0, 2 * item + lane // 16, lane % 16]
        narrow = element in ("half", "bfloat")
        return np.stack([0 * held, held], axis=2).reshape(32, 16) if narrow else held
    if element == "double":
        return matrix[0, 4 * item + lane // 16, lane % 16]
    if side == 4:
        return matrix[lane // 4, item, lane % 4]
    if side == 16:
        return matrix[item // 4, 4 * (lane // 16) + item % 4, lane % 16]
    return matrix[item // 16, 8 * (item // 4 % 4) + 4 * (lane // 32) + item % 4, lane % 32]


def products(arch, threads=None, spoil=False):
    source, runs = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n", []
    for number, (name, (side, depth, blocks, inputs, output)) in enumerate(PRODUCTS[arch].items()):
        a, b = random.integers(-3, 4, (2, blocks, side, depth))
        c = random.integers(-9, 9, (blocks, side, side))
        a_held, b_held = (encode(factor_in_lanes(arch, x), inputs) for x in (a, b))
        c_held, d_held = (
            encode(sum_in_lanes(arch, x, output), output) for x in (c, a @ b.swapaxes(1, 2) + c)
        )
        a_held[16, 0] += spoil
        source += f"""
            typedef {vector(inputs, a_held.shape[1])} A{number};
            typedef {vector(output, c_held.shape[1])} C{number};
            kernel void product{number}(global A{number} *as, global A{number} *bs,
                                        global C{number} *cs)
            {{
                uint lane = __builtin_amdgcn_workitem_id_x();
                A{number} a = as[lane], b = bs[lane];
                C{number} c = cs[lane];
                cs[lane] = __builtin_amdgcn_{name if "(" in name else name + "(a, b, c, 0, 0, 0)"};
            }}"""
        runs.append((name, a_held, b_held, c_held, d_held))
    Path("products.cl").write_text(source)
    module = Module("products.cl", arch)
    for number, (name, a, b, c, expected) in enumerate(runs):
        module.run(f"product{number}", [1], [threads or len(a)], a, b, c)
        same(c, expected, name)


def add_cases(arch):
    case(f"{arch}: matrix products", products, arch, arch=arch)
    if arch == "gfx1100":
        case("WMMA in half a wave", products, arch, 16, fault="inactive lanes")
        case("WMMA with unequal halves", products, arch, None, True, fault="do not repeat")
