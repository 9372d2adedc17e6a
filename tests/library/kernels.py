"""The library's matrix products through pipectl, against NumPy in float64.

Arguments: the backend, then optionally words that a case's name must hold.
"""

import math

import numpy as np
from harness import EPSILON, backend, compare, draw, output, random, run, run_cases, save, widen

ACTIVATIONS = {
    "none": lambda x: x,
    "relu": lambda x: np.maximum(x, 0),
    "gelu": lambda x: x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2,
    "gelu_tanh": lambda x: x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))) / 2,
    "silu": lambda x: x / (1 + np.exp(-x)),
    "tanh": np.tanh,
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}


def check_product(got, a, b, settings, old=0.0, bias=0.0, input_error=0.0):
    kind = settings.get("type", "f32")
    alpha, beta = settings.get("alpha", 1), settings.get("beta", 0)
    want = ACTIVATIONS[settings.get("activation", "none")](alpha * (a @ b) + beta * old + bias)
    terms = abs(alpha) * (np.abs(a) @ np.abs(b)) + 2
    error = 4 * EPSILON["f64" if kind == "f64" else "f32"] + input_error
    compare(got, want, terms * error + np.abs(want) * EPSILON[settings.get("result", kind)])


def gemm(m, n, k, batch=1, fixed=False, **settings):
    kind = settings.get("type", "f32")
    result = settings.get("result", kind)
    a_turned, b_turned = settings.get("transpose_a"), settings.get("transpose_b")
    a = draw("a", kind, batch, *((k, m) if a_turned else (m, k)))
    b = draw("b", kind, batch, *((n, k) if b_turned else (k, n)))
    # With a beta of 0, even a NaN in the old C must have no effect.
    old = draw("c", result, batch, m, n) if settings.get("beta") else 0.0
    if not settings.get("beta"):
        save("c", np.full((batch, m, n), np.nan), result)
    arrays, bias = ["in:a.npy", "in:b.npy", "inout:c.npy:out.npy"], 0.0
    if "bias" in settings:
        bias = draw("bias", result, *((m, 1) if settings["bias"] == "rows" else (n,)))
        arrays.append("in:bias.npy")
    numbers = {"m": m, "n": n, "k": k, "batch": batch}
    numbers |= {name: settings[name] for name in ("alpha", "beta") if name in settings}
    if fixed:
        got = output("gemm", settings | numbers, *arrays)
    else:
        got = output("gemm", settings | dict.fromkeys(numbers, "any"), *arrays, *numbers.values())
    a, b = a.swapaxes(1, 2) if a_turned else a, b.swapaxes(1, 2) if b_turned else b
    check_product(got, a, b, settings, old, bias)


def strided():
    a, b, c = draw("a", "f32", 3, 40, 36), draw("b", "f32", 30, 52), draw("c", "f32", 3, 38, 50)
    open_strides = dict.fromkeys(["lda", "ldb", "ldc", "stride_a", "stride_b", "stride_c"], "any")
    arrays = ["in:a.npy", "in:b.npy", "inout:c.npy:out.npy"]
    got = output(
        "gemm", open_strides | {"batch": 3}, *arrays, 37, 48, 30, 36, 52, 50, 40 * 36, 0, 38 * 50
    )
    check_product(got[:, :37, :48], a[:, :37, :30], b[:, :48], {})
    got[:, :37, :48] = c[:, :37, :48]
    compare(got, c, 0)


def quantised(m, n, k, kind):
    blocks = np.zeros((n, k // 32), [("scale", "f2"), ("quants", "i1", 32)])
    blocks["scale"] = random.uniform(-1, 1, blocks.shape) / 127
    blocks["quants"] = random.integers(-128, 128, blocks["quants"].shape)
    np.save("b.npy", blocks.view(np.uint8))
    b = (widen(blocks["scale"])[..., None] * blocks["quants"]).reshape(n, k).T
    a = draw("a", kind, m, k)
    settings = {"type": kind, "result": "f32"}
    got = output("gemm_q8", settings, "in:a.npy", "in:b.npy", f"out:out.npy:f32:{m}x{n}", m, n, k)
    check_product(got, a, b, settings, input_error=EPSILON[kind] / 2)


def run_groups(sizes, m, n, k, settings):
    np.save("sizes.npy", np.array(sizes, np.int32))
    arrays = ["in:a.npy", "in:b.npy", "inout:c.npy:out.npy", "in:sizes.npy", "in:bias.npy"]
    return "grouped_gemm", settings | {"bias": "columns"}, *arrays, m, n, k, len(sizes)


def grouped(sizes, n, k, **settings):
    kind, m, turned = settings.get("type", "f32"), sum(sizes) + 3, settings.get("transpose_b")
    a, c, bias = draw("a", kind, m, k), draw("c", kind, m, n), draw("bias", kind, len(sizes), n)
    b = draw("b", kind, len(sizes), *((n, k) if turned else (k, n)))
    got = output(*run_groups(sizes, m, n, k, settings))
    for group, end in enumerate(np.cumsum(sizes)):
        rows = slice(end - sizes[group], end)
        weights = b[group].T if turned else b[group]
        check_product(got[rows], a[rows], weights, settings, bias=bias[group])
    compare(got[-3:], c[-3:], 0)


def bad_groups():
    for name in ("a", "b", "c", "bias"):
        draw(name, "f32", 2, 8, 8)
    for sizes in ([5, 4], [-1, 2]):
        done = run(*run_groups(sizes, 8, 8, 8, {}))
        message = done.stderr.partition("\n")[0]
        assert done.returncode == 1 and "add up to more than m" in message, done.stderr


def long_sum(kind, k, m=1, **settings):
    save("a", np.ones((m, k)), kind)
    arrays = ["in:a.npy", "in:a.npy", f"out:out.npy:f32:{m}x{m}"]
    settings |= {"type": kind, "result": "f32", "transpose_b": 1}
    compare(output("gemm", settings, *arrays, m, m, k), k, 0)


def sums_in_blocks(**settings):
    """In one running sum, the ones after 2^24 would all be lost."""
    k = 3 << 15
    a = np.ones((1, k))
    a[0, 0] = 2.0**12
    a[0, 1 : 1 << 15] = 0
    save("a", a, "f32")
    got = output("gemm", settings, "in:a.npy", "in:a.npy", "out:out.npy:f32:1", 1, 1, k)
    compare(got, 2.0**24 + (2 << 15), 64)


ONE_THREAD = dict.fromkeys(["tile_m", "tile_n", "part_m", "part_n"], 1) | {"tile_k": 8}
CASES = {
    "gemm f32 with all options": lambda: gemm(
        67, 45, 83, 2, alpha=0.5, beta=-2, bias="columns", activation="relu", transpose_a=1
    ),
    "gemm with a beta of 0": lambda: gemm(9, 20, 5, beta=0, activation="gelu"),
    "gemm f16": lambda: gemm(70, 72, 136, type="f16", bias="rows", activation="silu"),
    "gemm f16 of fixed sizes": lambda: gemm(128, 64, 96, fixed=True, type="f16", transpose_b=1),
    "gemm bf16": lambda: gemm(33, 17, 49, type="bf16", result="f32", activation="gelu_tanh"),
    "gemm f64": lambda: gemm(20, 9, 31, fixed=True, type="f64", alpha=0.1, activation="tanh"),
    "gemm of one row": lambda: gemm(1, 50, 200, transpose_b=1, activation="sigmoid"),
    "gemm with no rows": lambda: gemm(0, 5, 7),
    "gemm with strides": strided,
    "4096 ones in bf16": lambda: long_sum("bf16", 4096, 16),
    "dots sum in blocks": sums_in_blocks,
    "gemm_q8 f32": lambda: quantised(19, 37, 96, "f32"),
    "gemm_q8 f16": lambda: quantised(40, 33, 64, "f16"),
    "gemm_q8 of one row": lambda: quantised(1, 21, 160, "f32"),
    "grouped f32": lambda: grouped([0, 70, 1, 0, 0, 33, 16, 0], 50, 37),
    "grouped f16": lambda: grouped([17, 0, 100, 5], 72, 40, type="f16", transpose_b=1),
    "groups that do not fit": bad_groups,
}
if backend != "vulkan":  # lavapipe ends loops that are so long
    CASES["threads sum in blocks"] = lambda: sums_in_blocks(strategy="threads", **ONE_THREAD)
if backend == "cpu":
    CASES["2^25 ones"] = lambda: long_sum("f16", 1 << 25)
    CASES["vectors sum in blocks"] = lambda: sums_in_blocks(strategy="vectors")
run_cases(CASES)
