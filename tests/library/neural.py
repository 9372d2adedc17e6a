"""The library's attention and kernels on rows through pipectl, against NumPy in float64.

Arguments: the backend, then optionally words that a case's name must hold.
"""

import numpy as np
from harness import EPSILON, compare, draw, output, random, run, run_cases, save


def attended(q, k, v, causal, offset, scale):
    """All are [batch, head, row, element]."""
    k, v = (np.repeat(each, q.shape[1] // each.shape[1], 1) for each in (k, v))
    scores = q @ k.swapaxes(2, 3) * (scale or q.shape[3] ** -0.5)
    if causal:
        scores[..., ~np.tri(q.shape[2], k.shape[2], offset, bool)] = -np.inf
    weights = np.exp(scores - scores.max(3, keepdims=True))
    return weights / weights.sum(3, keepdims=True) @ v


def check_attention(got, q, k, v, offset, settings):
    want = attended(q, k, v, settings.get("causal"), offset, settings.get("scale"))
    compare(got, want, 1e-5 + EPSILON[settings["type"]] * (0.25 + np.abs(want)))


def attention(batch, heads, kv_heads, queries, keys, rise=0.0, **settings):
    """With `rise`, later keys score much higher, so that the running maximum must follow."""
    kind, size = settings["type"], settings["head_size"]
    q = save("q", random.uniform(-3, 3, (batch, heads, queries, size)) + bool(rise), kind)
    ramp = rise * np.arange(keys)[:, None]
    k = save("k", random.uniform(-2, 2, (batch, kv_heads, keys, size)) + ramp, kind)
    v = draw("v", kind, batch, kv_heads, keys, size)
    arrays = ["in:q.npy", "in:k.npy", "in:v.npy", "inout:q.npy:out.npy"]
    got = output("attention", settings, *arrays, batch, heads, kv_heads, queries, keys)
    check_attention(got, q, k, v, settings.get("offset", 0), settings)


# Heads, KV heads, queries and the offset.
CACHE_STEPS = [(12, 2, queries, offset) for queries in (8, 15, 16) for offset in (0, 56, 70, 100)]
CACHE_STEPS.append((8, 4, 19, 200))


def cached(steps, **settings):
    """As an engine calls it: the heads of one token lie together, and the cache is part full."""
    kind, size, capacity = settings["type"], settings["head_size"], 224
    numbers = dict.fromkeys(["offset", "q_row", "q_head", "kv_row", "kv_head"], "any")
    # These keep the tiles, and so the code, the same for all steps.
    settings |= {"causal": 1, "heads": "any:12", "kv_heads": "any:2", "queries": "any:16"}
    for heads, kv_heads, queries, offset in steps:
        q = save("q", random.uniform(-3, 3, (1, queries, heads, size)), kind).swapaxes(1, 2)
        cache = random.uniform(-1, 1, (2, 1, capacity, kv_heads, size))
        cache[:, :, offset + queries :] = np.nan
        k, v = (
            save(name, values, kind).swapaxes(1, 2)[:, :, : offset + queries]
            for name, values in zip("kv", cache)
        )
        arrays = ["in:q.npy", "in:k.npy", "in:v.npy", "inout:q.npy:out.npy"]
        sizes = [1, heads, kv_heads, queries, capacity, offset]
        strides = [heads * size, size, kv_heads * size, size]
        got = output("attention", settings | numbers, *arrays, *sizes, *strides)
        check_attention(got.swapaxes(1, 2), q, k, v, offset, settings)


def no_keys():
    draw("q", "f32", 3, 16)
    arrays = ["in:q.npy", "null", "null", "inout:q.npy:out.npy"]
    compare(output("attention", {"type": "f32", "head_size": 16}, *arrays, 1, 1, 1, 3, 0), 0, 0)


def refusals():
    draw("q", "f16", 4, 8, 128)
    for settings, sizes, cause in [
        ({}, [1, 4, 3, 8, 8], "a multiple of kv_heads"),
        ({}, [1, 4, 4, 9, 8], "more elements in q"),
        ({"kv_row": 136}, [1, 4, 4, 8, 8], "more elements in k"),
        ({"q_row": 132}, [1, 4, 4, 2, 8], "multiples of 16 bytes"),
        ({"offset": -1}, [1, 4, 4, 8, 8], "sizes from 0"),
    ]:
        done = run("attention", settings, *["in:q.npy"] * 3, "inout:q.npy:out.npy", *sizes)
        assert done.returncode == 1 and cause in done.stderr, done.stderr


def softmax(rows, columns, **settings):
    kind = settings.get("type", "f32")
    values = random.uniform(-8, 8, (rows, columns)) + 100
    values[0, 1:] = -np.inf
    x = save("x", values, kind) * settings.get("scale", 1)
    got = output("softmax", settings, "in:x.npy", "inout:x.npy:out.npy", rows, columns)
    want = np.exp(x - x.max(1, keepdims=True))
    want /= want.sum(1, keepdims=True)
    compare(got, want, want * (EPSILON[kind] + 1e-5) + 2.0**-24 * (kind == "f16"))


def norm(name, rows, columns, mean=0.5, **settings):
    kind, epsilon = settings.get("type", "f32"), settings.setdefault("epsilon", 0.01)
    x = save("x", random.uniform(-1, 1, (rows, columns)) + mean, kind)
    weights, biases, arrays = draw("w", kind, columns), 0, ["in:x.npy", "in:w.npy"]
    if name == "layer_norm":
        x, biases = x - x.mean(1, keepdims=True), draw("b", kind, columns)
        arrays.append("in:b.npy")
    got = output(name, settings, *arrays, "inout:x.npy:out.npy", rows, columns)
    want = x / np.sqrt((x * x).mean(1, keepdims=True) + epsilon) * weights + biases
    compare(got, want, np.abs(want) * EPSILON[kind] + 2e-6 * (1 + mean))


FOLDS = {"sum": np.add, "max": np.maximum, "min": np.minimum}


def folded(kernel, rows, columns, **settings):
    kind, fold = settings.get("type", "f32"), FOLDS[settings.get("operation", "sum")]
    wide = "i32" if kind == "i32" else "f32"
    values = random.uniform(-1, 1, (rows, columns + 1)) * (1000 if kind == "i32" else 1)
    if fold is not np.add and kind != "i32":
        values[0, columns // 2] = np.nan
    x, starts = save("x", values[:, 1:], kind), save("starts", values[:, :1], wide)
    if not settings.get("continued"):
        starts[:] = {np.add: 0, np.maximum: -np.inf, np.minimum: np.inf}[fold]
    length = columns - settings.get("missing", 0)
    x[-1, length:] = 0 if fold is np.add else starts[-1]
    want = fold.accumulate(np.hstack([starts, x]), 1)
    if kernel == "reduce":
        want = want[:, -1]
    else:
        want = want[:, :-1] if settings.get("exclusive") else want[:, 1:]
        want[-1, length:] = 0
    arrays = ["in:x.npy", f"out:out.npy:{wide}:" + "x".join(map(str, want.shape))]
    arrays += ["in:starts.npy"] * settings.get("continued", 0)
    got = output(kernel, settings, *arrays, rows, columns)
    bound = 2e-5 if fold is np.add and kind != "i32" else 0
    compare(np.nan_to_num(got, nan=99), np.nan_to_num(want, nan=99), bound)


def long_sum():
    """In one running sum for each thread, the ones after 2^28 would all be lost."""
    x = np.ones(1 << 17)
    x[: 1 << 15] = 0
    x[:128] = 2.0**26
    save("x", x, "f32")
    got = output("reduce", {"threads": 32}, "in:x.npy", "out:out.npy:f32:1", 1, len(x))
    compare(got, x.sum(), 0)


F16_64, F32_64 = {"type": "f16", "head_size": 64}, {"type": "f32", "head_size": 64}
F16_128, F32_128 = {"type": "f16", "head_size": 128}, {"type": "f32", "head_size": 128}
SPILLING = {"threads": 64, "items": 8}
run_cases(
    {
        "attention f16 64 cached": lambda: cached(CACHE_STEPS, **F16_64),
        "attention f32 64 cached": lambda: cached(CACHE_STEPS, **F32_64),
        "attention f16 128 cached": lambda: cached(CACHE_STEPS[6::6], **F16_128),
        "attention f32 128 full": lambda: attention(2, 3, 3, 21, 77, **F32_128),
        "attention f16 32 rising": lambda: attention(
            2, 2, 1, 37, 150, 0.05, type="f16", head_size=32, direct=1
        ),
        "attention bf16 80 negative scale": lambda: attention(
            1, 4, 2, 1, 41, type="bf16", head_size=80, scale=-0.1
        ),
        "attention f16 16 cached": lambda: cached(CACHE_STEPS[6:7], type="f16", head_size=16),
        "attention in parts": lambda: attention(
            1, 2, 2, 70, 60, type="f16", head_size=16, causal=1, offset=3, part=2, tile_keys=32
        ),
        "attention by threads": lambda: attention(
            1, 2, 1, 13, 35, 0.1, type="f16", head_size=48, causal=1, strategy="threads", part=2
        ),
        "attention with no keys": no_keys,
        "attention refuses": refusals,
        "softmax f32": lambda: softmax(7, 1001, scale=0.5),
        "softmax past its registers": lambda: softmax(3, 1400, type="f16", **SPILLING),
        "softmax bf16": lambda: softmax(5, 3, type="bf16"),
        "rms_norm f32": lambda: norm("rms_norm", 6, 260),
        "rms_norm past its registers": lambda: norm("rms_norm", 3, 777, type="bf16", **SPILLING),
        "layer_norm of a large mean": lambda: norm("layer_norm", 5, 1028, 1000, **SPILLING),
        "layer_norm f16": lambda: norm("layer_norm", 9, 99, type="f16"),
        "reduce f32": lambda: folded("reduce", 7, 1001, missing=990),
        "reduce f16 max": lambda: folded("reduce", 3, 1600, type="f16", operation="max", threads=96),
        "reduce i32 min": lambda: folded("reduce", 5, 37, type="i32", operation="min"),
        "reduce a long sum": long_sum,
        "scan i32": lambda: folded("scan", 6, 515, type="i32", exclusive=1, continued=1, missing=3),
        "scan bf16": lambda: folded("scan", 2, 2504, type="bf16", threads=96),
        "scan f32 min": lambda: folded("scan", 3, 900, operation="min", exclusive=1, threads=64),
    }
)
