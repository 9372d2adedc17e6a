"""growth.py [--backend B] [--emit KIND] [--scale X] [KIND]...: how the cost of compiling grows.

It compiles a generated input of each kind, and one ten times as large, with no cache. The cost is
processor time, less that of the smallest such input. Linear growth is 10 times, or more once the
IR outgrows the caches, and quadratic growth is 100. Past 35 is a failure.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_GROWTH = 35
LEAST_SECONDS = 0.02  # less than this is noise


def each(count, line, between="\n"):
    return between.join(line.replace("#", str(i)).replace("~", str(i + 1)) for i in range(count))


def opencl(body, before=""):
    text = f"""{before}
kernel void k(global uint *p) {{
local uint s[64]; uint t = get_local_id(0), x = p[t];
{body}
p[t] = x; }}"""
    return "cl", text, []


def mlir(body, before="", options=()):
    text = f"""{before}
func.func @k(%p: !llvm.ptr<1>, %x0: i32) attributes {{kp.kernel}} {{
{body}
return }}"""
    return "mlir", text, list(options)


STORE = "llvm.store %x0, %p : i32, !llvm.ptr<1>"
BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
EXCHANGE = f"s[t] = x; {BARRIER} x = x * 3 + s[t ^ # % 64]; {BARRIER}"
KERNEL = f"func.func @k#(%p: !llvm.ptr<1>, %x0: i32) attributes {{kp.kernel}} {{ {STORE} return }}"

# Each kind has its count of steps, and a function from that to an extension, text and options.
KINDS = {
    "arithmetic": (300, lambda n: opencl(each(n, "x = (x ^ x >> 7) * ~ + p[t + #];"))),
    "stores": (300, lambda n: opencl(each(n, "p[t + 64 * #] = x * # + p[#];"))),
    "branches": (100, lambda n: opencl(each(n, "if (x >> # % 32 & 1) x += p[t + #]; else x *= 5;"))),
    "returns": (100, lambda n: opencl(each(n, "if (x == #) return; x += p[x];"))),
    "cases": (100, lambda n: opencl(f"switch (x) {{ {each(n, 'case #: x = p[#] * ~; break;')} }}")),
    "loops": (50, lambda n: opencl(each(n, "for (uint i = 0; i < p[#]; i++) x = x * 3 + p[i];"))),
    "barriers": (50, lambda n: opencl(each(n, EXCHANGE))),
    "barriers-in-branches": (30, lambda n: opencl(each(n, f"if (p[t + #]) {{ {EXCHANGE} }}"))),
    "calls": (200, lambda n: opencl(each(n, "x = f#(x);"), each(n, "uint f#(uint x) { return x * x + #; }"))),
    "variables": (200, lambda n: opencl(each(n, "x += v#; v# = x;"), each(n, "global uint v# = ~;"))),
    "printf": (30, lambda n: opencl(each(n, 'printf("# %u", x);'))),
    "kernels": (300, lambda n: mlir(STORE, each(n, KERNEL))),
    "attributes": (300, lambda n: mlir(each(n, f'"kp.fence"() {{scope = 0, {each(50, "a# = 1", ", ")}}} : () -> ()'))),
    "files": (1000, lambda n: mlir(each(n, STORE + ' loc("file#":1:1)'))),
    "pipeline": (500, lambda n: mlir(STORE, options=["--passes", each(n, "fold,cse", ",")])),
}


def seconds(folder, make, count, options):
    extension, text, own_options = make(count)
    path = Path(folder, f"input.{extension}")
    path.write_text(text)
    command = ["opt", *own_options] if own_options else ["compile", *options]
    environment = os.environ | {"KERNPIPE_CACHE_LIMIT": "0"}
    child = subprocess.Popen(["pipectl", *command, path, "-o", os.devnull], env=environment)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"pipectl failed on {count} steps")
    return usage.ru_utime + usage.ru_stime


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--backend", default="vulkan")
    parser.add_argument("--emit", default="bundle")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("kinds", nargs="*", default=list(KINDS))
    given = parser.parse_args()
    options = ["--backend", given.backend, "--block", "64", "--emit", given.emit]
    worst = 0
    print(f"{'':22}{'steps':>7}{'seconds':>10}{'ten times':>11}{'growth':>8}")
    for name in given.kinds:
        count, make = KINDS[name]
        count = int(count * given.scale)
        with tempfile.TemporaryDirectory() as folder:
            times = [seconds(folder, make, n, options) for n in (1, count, 10 * count)]
        once, tenfold = times[1] - times[0], times[2] - times[0]
        growth = tenfold / max(once, LEAST_SECONDS)
        worst = max(worst, growth)
        print(f"{name:22}{count:7}{once:10.3f}{tenfold:11.3f}{growth:7.1f}x", flush=True)
    sys.exit(worst > MOST_GROWTH)


main()
