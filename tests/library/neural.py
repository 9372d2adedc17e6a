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
    }
)
