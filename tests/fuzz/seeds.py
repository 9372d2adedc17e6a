"""seeds.py FOLDER [TARGET]...: writes the fuzzers' first inputs to FOLDER/TARGET, and the words
that they should try to FOLDER/TARGET.words. It runs pipectl."""

import io
import itertools
import json
import os
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

SOURCE = Path(__file__).resolve().parents[2]
TESTS = SOURCE / "tests"
PRINTS = 'kernel void k(global int *p) { printf("%5d %s %v2hlf", *p, "a", (float2)(1)); }'


def pipectl(*arguments, **environment):
    run = subprocess.run(["pipectl", *arguments], capture_output=True, env=os.environ | environment)
    return run.stdout if run.returncode == 0 else b""


def ir():
    """Each function also stands alone: a short input runs faster, and more changes to it count."""
    seeds = []
    for path in sorted(TESTS.rglob("*.mlir")):
        if TESTS / "fuzz" in path.parents:
            continue
        for part in re.split(rb"(?m)^// -----.*\n", path.read_bytes()):
            part = re.sub(rb"(?m)^\s*//.*\n", b"", part)
            seeds += [part, *re.findall(rb"(?ms)^func\.func .*?^}\n", part)]
    tables = b"".join(path.read_bytes() for path in SOURCE.glob("core/*/ops.def"))
    words = set(re.findall(r'"([a-z]+\.[a-z_.0-9]+)"', tables.decode()))
    words |= set(re.findall(r"(?<![%@\w])[a-z][a-z_.]+[0-9]*\b", b"".join(seeds).decode("latin-1")))
    return seeds, [*sorted(words), "-1", "2147483648", "9223372036854775807", "0x7FC00000"]


def pipeline():
    passes = [p for p in json.loads(pipectl("passes", "--json"))["passes"] if p["owner"] == "core"]
    names = {p["name"] for p in passes}
    seeds = ['specialize{kernel="k" block=64x2x1,constants=1:ff,offset=1}, unroll{limit=8}', *names]
    words = [f"{name}," for name in names] + ["4294967296", "18446744073709551615", "1024"]
    for p in passes:
        options = [option.split("=")[0] for option in p["options"]]
        for option, value in itertools.product(options, (2, 3, 65536, 2**32, 2**64 - 1)):
            seeds.append(f"specialize{{block=64}},{p['name']}{{{option}={value}}}")
        words += [f"{option}=" for option in options]
    for backend in "cpu", "vulkan":
        stages = pipectl("pipeline", "--backend", backend, "--string").decode().strip().split(",")
        seeds.append(",".join(stage for stage in stages if stage.split("{")[0] in names))
    # The length picks the target.
    return [(seed + " " * spaces).encode() for seed in seeds for spaces in range(3)], words


def without_code(data):
    """The same bundle with each long string of a binary cut short, as nothing here parses code."""
    out, at = data[:32], 32
    while at < len(data):
        kind, flags, size = struct.unpack_from("<IIQ", data, at)
        body = data[at + 16 : at + 16 + size]
        at += 16 + size
        start = body.find(b"\x7fELF")
        if kind == 2 and start > 0:
            (length,) = struct.unpack_from("<Q", body, start - 8)
            tables = struct.pack("<Q", 48) + bytes(49)
            old_tables = struct.unpack_from("<Q", body, start + length + 1)[0] + 9
            body = body[: start - 8] + bytes(9) + tables + body[start + length + 1 + old_tables :]
        out += struct.pack("<IIQ", kind, flags, len(body)) + body
    return out


def bundle():
    seeds = [path.read_bytes() for path in sorted((TESTS / "unit/bundles").glob("*.kpb"))]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "k.cl")
        source.write_text(PRINTS)
        made = pipectl("compile", source, "--backend", "cpu", "-o", "-", KERNPIPE_CACHE_DIR=folder)
        entries = [path.read_bytes() for path in Path(folder).glob("*.kpb")]
    seeds += [without_code(data) for data in [made, *entries] if data]
    absent = struct.pack("<Q", 1) + b"x\0" + bytes(20)
    seeds.append(seeds[0][:32] + struct.pack("<IIQ", 3, 0, len(absent)) + absent)
    return seeds, ["printf", "trap", "%*.*s", "%v16hhx", "%p", "kp.template", "kp.warning"]


def npy():
    inner = [("a", ">i2", (2,)), ("b", "<f8")]
    types = ["?", "u1", "<f2", ">f4", "<i8", ">c8", "V2", "S3", inner, np.dtype(inner, align=True)]
    types += [[(("title", "x"), inner, (2, 1)), ("\N{GREEK SMALL LETTER PI}", ">u4")]]
    seeds = []
    for kind in types:
        for shape, order in ((), "C"), ((0, 2), "C"), ((3,), "C"), ((2, 1, 3), "F"):
            file = io.BytesIO()
            version = (3, 0) if kind is types[-1] else (1 + len(shape) % 2, 0)
            np.lib.format.write_array(file, np.zeros(shape, kind, order), version)
            seeds.append(file.getvalue())
    return seeds, ["True", "False", "'descr'", "'shape'", "('a', '>i4')", "72057594037927936"]


def main():
    makers = {"npy": npy, "pipeline": pipeline, "bundle": bundle, "cache": bundle, "ir": ir}
    made = {}
    for target in sys.argv[2:] or makers:
        maker = makers[target]
        seeds, words = made[maker] = made.get(maker) or maker()
        seeds = seeds + [path.read_bytes() for path in TESTS.glob(f"fuzz/findings/{target}-*")]
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for index, seed in enumerate(sorted(set(seeds))):
            (folder / f"seed-{index}").write_bytes(seed)
        folder.with_suffix(".words").write_text("".join(f'"{word}"\n' for word in words))


main()
