"""The cases of run.sh, which starts this in an empty folder. It prints TAP."""

import io
import json
import os
import subprocess
import traceback
import warnings
from pathlib import Path

import numpy as np

KERNELS = """\
typedef struct { char tag; double weight; short pair[2]; } record;
kernel void copy(global const uchar *in, global uchar *out) {
    out[get_global_id(0)] = in[get_global_id(0)];
}
kernel void keep(global void *data) {}
kernel void saxpy(float a, global const float *x, global float *y) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
kernel void halve(global float *out, global const int *in) {
    out[get_global_id(0)] = in[get_global_id(0)] * 0.5f;
}
kernel void weigh(record r, float3 v, global const record *all, global double *out) {
    size_t i = get_global_id(0);
    out[i] = all[i].weight * all[i].pair[1] + r.weight * r.pair[0] + r.tag + v.z;
}
kernel void shape(global int *out) {
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
        for (int i = 0; i < 3; i++)
            out[i] = get_local_size(i), out[3 + i] = get_num_groups(i), out[6] = get_work_dim();
}
kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed(global int *out) {
    out[0] = get_local_size(1) * 100 + get_num_groups(0);
}
kernel void reverse(global int *out, local int *tile, global int *absent) {
    int t = get_local_id(0);
    tile[t] = t;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[t] = tile[7 - t] + (absent ? 100 : 0);
}
kernel void count(global int *kept, global int *out, global int *scratch) {
    kept[0] += 1, scratch[0] += 1, out[0] += scratch[0];
}
kernel void make(global record *out) {}
"""
RECORD = np.dtype([("tag", "i1"), ("weight", "f8"), ("pair", "i2", (2,))], align=True)
cases = []


def case(function):
    cases.append((function.__name__.replace("_", " "), function, ()))


def each(name, function, *arguments):
    cases.append((name, function, arguments))


def start(words, command="run", **options):
    words = words.split() if isinstance(words, str) else words
    return subprocess.run(["pipectl", command, "--backend=cpu", *words],
                          capture_output=True, check=False, **options)


def run(words, command="run", **options):
    Path("out.npy").unlink(missing_ok=True)
    done = start(words, command, **options)
    assert done.returncode == 0 and not done.stderr, (done.returncode, done.stderr)
    return done.stdout


def output_is(expected, path="out.npy"):
    actual = np.load(path, max_header_size=1 << 20)
    assert actual.dtype == expected.dtype and actual.shape == expected.shape, (actual, expected)
    assert np.array_equal(actual, expected), (actual, expected)


def refused(words, cause, line=None, status=1):
    """It fails with that cause, quotes that source line, and makes or changes no file."""
    Path("out.npy").unlink(missing_ok=True)
    Path("old.npy").write_text("old")
    before = set(os.listdir()) | {"cache"}
    done = start(words)
    message = done.stderr.decode()
    assert done.returncode == status and cause in message, (done.returncode, message)
    assert set(os.listdir()) <= before and Path("old.npy").read_text() == "old"
    if line:
        file = words.split()[0]
        number, text = next(entry for entry in enumerate(Path(file).read_text().splitlines(), 1)
                            if line in entry[1])
        assert f"{file}:{number}:" in message and f"\n{text}\n" in message, message


def saved(array, version=None):
    stream = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        np.lib.format.write_array(stream, array, version)
    return stream.getvalue()


def passes_through(array, version=None):
    """The file comes back with its type and shape, in C order and the host's byte order."""
    Path("in.npy").write_bytes(saved(array, version))
    run("k.cl -k keep inout:in.npy:out.npy")
    expected = array.astype(array.dtype.newbyteorder("="))
    output_is(expected)
    assert not np.isfortran(np.load("out.npy", max_header_size=1 << 20))


def records(dtype, shape):
    array = np.zeros(shape, dtype)
    array.reshape(-1).view("u1")[:] = np.random.default_rng(1).integers(1, 100, array.nbytes)
    return array


CUBE = np.arange(-30, 30).reshape(3, 4, 5)
for code in "<i1 <u2 >i2 >u4 <i8 >i8 ? <f2 >f2 >f4 <f8 >f8 >c8 <c16 S3".split():
    each(f"an array of {code}", passes_through, CUBE.astype(code))
for version in (1, 2, 3):
    each(f"format {version}", passes_through, CUBE.astype("f4"), (version, 0))
each("Fortran order", passes_through, np.asfortranarray(CUBE.astype(">i4")))
each("0-d", passes_through, np.array(2.5, ">f4"))
each("empty", passes_through, np.zeros((3, 0, 2), "f4"))
each("bfloat16 as V2", passes_through, CUBE.astype("u2").view("V2"))
each("padded structs", passes_through, records(RECORD, 5))
each("nested structs of both byte orders", passes_through, np.asfortranarray(records(
    [(("title", "it's"), ">i2"), ("in", [("a", "<u4"), ("b", ">f4", (2,))], (2, 3))], (2, 3))))
each("fields with Latin-1 and other names", passes_through, records([("é", ">i4"), ("π", "u1")], 2))
each("a header past 64 KiB", passes_through, records([(f"f{i}", ">i2") for i in range(5000)], 1))


@case
def a_kernel_sees_c_order_and_host_bytes():
    np.save("in.npy", np.asfortranarray(CUBE.astype(">i4")))
    run("k.cl -k copy --global 240 in:in.npy out:out.npy:i32:3x4x5")
    output_is(CUBE.astype("i4"))


@case
def an_output_is_the_file_that_numpy_writes():
    run("k.cl -k saxpy --global 8 -2.5 in:x.npy inout:x.npy:out.npy")
    assert Path("out.npy").read_bytes() == saved(np.load("x.npy") - 2.5 * np.load("x.npy"))


@case
def out_takes_the_type_of_its_parameter_and_the_shape_of_the_first_input():
    np.save("in.npy", np.abs(CUBE).astype("u4"))
    run("k.cl -k halve --global 60 out:out.npy in:in.npy")
    output_is(np.abs(CUBE).astype("f4") / 2)


@case
def structs_and_vectors_by_value_and_in_buffers():
    everything = np.array([(0, i / 4, (9, i)) for i in range(6)], RECORD)
    np.save("all.npy", everything.astype(RECORD.newbyteorder(">")))
    np.save("one.npy", np.array((-3, 1.5, (4, 5)), RECORD))
    np.save("v.npy", np.array([1, 2, 100], "f4"))
    run("k.cl -k weigh --global 6 value:one.npy value:v.npy in:all.npy out:out.npy")
    output_is(np.arange(6) ** 2 / 4 + 6 - 3 + 100)


@case
def local_memory_and_null():
    run("k.cl -k reverse --block 8 out:out.npy:i32:8 local:32 null")
    output_is(np.arange(7, -1, -1, dtype="i4"))


@case
def dynamic_shared_memory():
    Path("s.cu").write_text("__global__ void k(int *out) { extern __shared__ int s[];\n"
                            "s[threadIdx.x] = threadIdx.x; __syncthreads();\n"
                            "out[threadIdx.x] = s[3 - threadIdx.x] * FACTOR; }")
    run("s.cu -DFACTOR=2 --grid 1 --block 4 --shared 16 --raise=off -- out:out.npy:i32:4")
    output_is(np.array([6, 4, 2, 0], "i4"))


@case
def odd_names_pipes_and_one_file_in_place():
    name = "a b:é.npy"
    np.save(name, np.ones(8, "f4"))
    run(["k.cl", "-k", "saxpy", "--global=8", "1", "in:/dev/stdin", f"inout:{name}:{name}"],
        input=Path("x.npy").read_bytes())
    output_is(np.arange(1, 9, dtype="f4"), name)


@case
def an_empty_grid_leaves_zeros():
    run("k.cl -k shape --global 0 out:out.npy:i32:7")
    output_is(np.zeros(7, "i4"))


def picks_block(threads):
    run(f"k.cl -k shape --global {','.join(map(str, threads))} out:out.npy:i32:7")
    out = np.load("out.npy")
    assert list(out[:3] * out[3:6]) == [*threads, 1, 1][:3] and out[6] == len(threads), out
    assert threads == (1009,) or 32 <= out[:3].prod() <= 256, out


for sizes in (1000,), (1009,), (96, 50), (3, 5, 7):
    each(f"--global {sizes} gets a block that divides it", picks_block, sizes)


@case
def a_required_block_is_the_default():
    run("k.cl -k fixed --global 12,2 out:out.npy:i32:1")
    output_is(np.array([203], "i4"))


def write_store(name):
    machine = "i8" if name == "bool" else name.replace("u", "i")
    Path(f"{name}.mlir").write_text(
        f'func.func @store(%n: {machine} {{kp.name = "n", kp.type = "{name}"}}, '
        f'%p: !llvm.ptr<1> {{kp.type = "{name}"}}) attributes {{kp.kernel}} {{\n'
        f"  llvm.store %n, %p : {machine}, !llvm.ptr<1>\n  return\n}}\n")


def takes_numbers(name, code, good, bad):
    write_store(name)
    for word, value in good.items():
        run(f"{name}.mlir {word} out:out.npy:{name}:1")
        assert np.load("out.npy").tobytes() == np.array([value], code).tobytes(), word
    for word in bad:
        refused(f"{name}.mlir {word} out:out.npy:{name}:1", "argument 1 ('n')", "@store")


for row in [
    ("i8", "i1", {"-128": -128, "010": 10}, ["128", "-129", "1.0", "1x", "in:x.npy"]),
    ("u32", "u4", {"0xffffffff": 2**32 - 1}, ["-1", "4294967296"]),
    ("i64", "i8", {str(-2**63): -2**63}, [str(2**63)]),
    ("u64", "u8", {str(2**64 - 1): 2**64 - 1}, [str(2**64)]),
    ("bool", "?", {"true": True, "0": False}, ["2"]),
    ("f16", "f2", {"0.1": 0.1, "65504": 65504}, ["65520", "1e-9"]),
    ("bf16", "u2", {"-1.5": 0xBFC0}, ["1e39"]),
    ("f32", "f4", {"1e-45": 1e-45, "-inf": -np.inf, "3": 3}, ["1e39", "1e-60", "1,5"]),
    ("f64", "f8", {"-0": -0.0, "0.1": 0.1}, ["1e309"]),
]:
    each(f"numbers for {row[0]}", takes_numbers, *row)


@case
def bench_restores_buffers_and_reports_times():
    np.save("in.npy", np.array([41], "i4"))
    words = "k.cl -k count inout:in.npy:kept.npy out:out.npy zeros:i32:1 --runs 7"
    report = json.loads(run(words + " --json", "bench"))
    assert report["runs"] == 7 and report["kernel"] == "count" and report["compile_ms"] > 0
    assert 0 <= report["min_us"] <= report["median_us"] <= report["max_us"] > 0
    output_is(np.array([42], "i4"), "kept.npy")
    output_is(np.array([1], "i4"))
    assert b"of 7 launches" in run(words, "bench")


def refuses_file(contents, cause):
    Path("bad.npy").write_bytes(contents)
    refused("k.cl -k copy in:bad.npy out:out.npy", cause, "void copy")


def with_header(text):
    return b"\x93NUMPY\1\0" + len(text).to_bytes(2, "little") + text.encode()


GOOD = saved(np.arange(8, dtype="f4"))
HEAD = "{'descr': '<f4', 'fortran_order': False, 'shape': "
for title, *row in [
    ("no bytes", b"", "is empty"),
    ("a cut magic number", GOOD[:4], "cut short"),
    ("a cut length", GOOD[:9], "cut short"),
    ("a cut header", GOOD[:60], "cut short"),
    ("cut data", GOOD[:-1], "has 31 of its 32 bytes"),
    ("too much data", GOOD + b"\0", "too long"),
    ("text", b"1,2,3,4,5\n", "not a .npy file"),
    ("a zip archive", b"PK\3\4" + GOOD, ".npz"),
    ("a later format", GOOD[:6] + b"\4" + GOOD[7:], "format is 4.0"),
    ("objects", saved(np.array([None])), "Python objects"),
    ("no shape", with_header("{'descr': '<f4', 'fortran_order': False}"), "malformed"),
    ("a negative size", with_header(HEAD + "(-1,)}"), "malformed"),
    ("a shape past memory", with_header(HEAD + f"({2**50},)}}"), "cut short"),
    ("a shape that overflows", with_header(HEAD + f"({2**32}, {2**32})}}"), "too large"),
]:
    each(f"a .npy file with {title} is refused", refuses_file, *row)

SAXPY = "k.cl -k saxpy "
TAIL = " 1 in:x.npy inout:x.npy:old.npy"
for row in [
    ("syntax.cl out:out.npy:i32:1", "expected", "= ;"),
    ("recursion.cu out:out.npy:i32:1", "recurs", "walk(n - 2)"),
    ("assembly.cu out:out.npy:i32:1", "assembly", "asm"),
    ("k.cl -k saxpi" + TAIL, "saxpi"),
    ("k.cl" + TAIL, "saxpy"),
    (SAXPY + "1 out:out.npy", "takes 3 arguments, but 2 are given", "void saxpy"),
    (SAXPY + "1" + TAIL, "takes 3 arguments, but 4 are given", "void saxpy"),
    (SAXPY + "1 in:doubles.npy out:out.npy",
     "argument 2 ('x') of kernel 'saxpy': it takes f32, but 'doubles.npy' holds f64", "void saxpy"),
    (SAXPY + "1 in:x.npy out:out.npy:i32:8", "argument 3 ('y')", "void saxpy"),
    (SAXPY + "1 2 out:out.npy", "a pointer takes in:", "void saxpy"),
    (SAXPY + "1 in:absent.npy out:out.npy", "No such file", "void saxpy"),
    (SAXPY + "1 in:x.npy inout:x.npy", "two files", "void saxpy"),
    (SAXPY + "1 in:x.npy out:out.npy:float:8", "'float' is no type", "void saxpy"),
    (SAXPY + "1 in:x.npy out:out.npy:f32:8x", "not TYPE:SHAPE", "void saxpy"),
    (SAXPY + "1 null out:out.npy", "no input array", "void saxpy"),
    (SAXPY + f"1 in:x.npy out:out.npy:f32:{2**50}", "bytes"),
    (SAXPY + "1 inout:x.npy:out.npy out:./out.npy", "another output", "void saxpy"),
    (SAXPY + "1 inout:x.npy:old.npy out:absent/out.npy", "cannot write 'absent/out.npy'"),
    (SAXPY + "--global 8 1 null inout:x.npy:old.npy", "bad memory access", "void saxpy"),
    (SAXPY + "--global 1048576 1 null null", "bad memory access", "void saxpy"),
    (SAXPY + "--block 100000" + TAIL, "too large", "void saxpy"),
    (SAXPY + "--global 8 --block 3" + TAIL, "do not divide", "void saxpy"),
    (SAXPY + "--global 8 --grid 1" + TAIL, "not both", None, 2),
    (SAXPY + "--device 99" + TAIL, "99", None, 77),
    ("k.cl -k make out:out.npy", "write out:out.npy:TYPE:SHAPE", "void make"),
    ("k.cl -k reverse out:out.npy:i32:8 in:x.npy null", "local:BYTES", "void reverse"),
    ("k.cl -k weigh value:x.npy value:x.npy null null", "takes 24 bytes", "void weigh"),
]:
    each(f"'{row[0]}' is refused", refused, *row)


def main():
    Path("k.cl").write_text(KERNELS)
    Path("syntax.cl").write_text("kernel void k(global int *out) {\n    out[0] = ;\n}\n")
    Path("recursion.cu").write_text(
        "__device__ int walk(int n) {\n    return n < 2 ? n : walk(n - 2) * 3 + walk(n - 1);\n}\n"
        "__global__ void k(int *out) { out[0] = walk(out[0]); }\n")
    Path("assembly.cu").write_text('__global__ void k(int *out) {\n    asm volatile("brkpt;");\n}\n')
    np.save("x.npy", np.arange(8, dtype="f4"))
    np.save("doubles.npy", np.arange(8, dtype="f8"))
    for number, (name, function, arguments) in enumerate(cases, 1):
        try:
            function(*arguments)
            print(f"ok {number} - {name}")
        except Exception:
            print(f"not ok {number} - {name}")
            print("# " + traceback.format_exc(limit=-1).strip().replace("\n", "\n# "))
    print(f"1..{len(cases)}")


main()
