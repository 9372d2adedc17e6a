"""Builds code objects with plain clang, drives hipsim through ctypes, and prints TAP.

hipsim reads its settings once and ends the process on a fault, so each case runs in a fork.
"""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
LLVM = Path(os.environ["KP_LLVM_BIN"])
LIBRARY = os.environ["KP_BUILD"] + "/tests/hipsim/.libs/libamdhip64.so"
LANES = {"gfx1100": 32, "gfx942": 64}
FAULT = 86
TO_DEVICE, TO_HOST = 1, 2

library = ctypes.CDLL(LIBRARY)
random = np.random.default_rng(1)
cases = []


def case(name, function, *arguments, fault=None, says=None, **settings):
    """The function must return, or end in a fault whose message has the given text."""
    cases.append((name, function, arguments, fault, says or fault or "", settings))


def build(name, arch, *flags):
    """Returns the code object of a source file. Cases share it."""
    source = HERE / name if (HERE / name).exists() else Path(name)
    output = Path("".join([source.name, arch, *flags]).replace("/", "") + ".hsaco")
    command = [LLVM / "clang", "--target=amdgcn-amd-amdhsa", f"-mcpu={arch}", "-nogpulib", "-w"]
    if source.suffix == ".cl":
        command += ["-cl-std=CL2.0"]
    if not output.exists():
        subprocess.run([*command, "-O2", *flags, source, "-o", output], check=True)
    return output.read_bytes()


def status(function, *arguments):
    """Calls a HIP function. Arrays go by address, and integers as whole registers."""

    def convert(value):
        if isinstance(value, np.ndarray):
            return ctypes.c_void_p(value.ctypes.data)
        return ctypes.c_uint64(value) if isinstance(value, int) else value

    return getattr(library, function)(*map(convert, arguments))


def call(function, *arguments):
    result = status(function, *arguments)
    assert result == 0, f"{function} returned {result}"


def get(function, *arguments):
    """Calls a function whose first parameter receives a handle or a number."""
    result = np.zeros(1, np.uint64)
    call(function, result, *arguments)
    return int(result[0])


def upload(array):
    address = get("hipMalloc", array.nbytes)
    call("hipMemcpy", address, array, array.nbytes, TO_DEVICE)
    return address


class Module:
    def __init__(self, *source):
        self.handle = get("hipModuleLoadData", build(*source))

    def launch(self, kernel, grid, block, *values, shared=0, stream=0):
        """Returns the status. Each value is an address or a number."""
        function = get("hipModuleGetFunction", self.handle, kernel.encode())
        words = np.array(values, np.uint64)
        places = np.array([words.ctypes.data + 8 * i for i in range(len(values))], np.uint64)
        shape = [size for sizes in (grid, block) for size in (*sizes, 1, 1)[:3]]
        return status("hipModuleLaunchKernel", function, *shape, shared, stream, places, 0)

    def run(self, kernel, grid, block, *arguments, shared=0):
        """Arrays are passed in and updated in place."""
        values = [upload(x) if isinstance(x, np.ndarray) else x for x in arguments]
        assert self.launch(kernel, grid, block, *values, shared=shared) == 0
        for value, array in zip(values, arguments):
            if isinstance(array, np.ndarray):
                call("hipMemcpy", array, value, array.nbytes, TO_HOST)


def same(got, expected, what=""):
    np.testing.assert_array_equal(got, expected, what)


def run_in_fork(function, arguments, settings):
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.dup2(writer, 1)
        os.dup2(writer, 2)
        os.environ.update({f"HIPSIM_{name.upper()}": value for name, value in settings.items()})
        signal.alarm(300)
        try:
            function(*arguments)
        except Exception:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        output = pipe.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), output


def main():
    """Runs the cases whose names hold one of the command line's words, or all of them."""
    chosen = [each for each in cases if any(word in each[0] for word in sys.argv[1:] or [""])]
    for name in [name for name in os.environ if name.startswith("HIPSIM_")]:
        del os.environ[name]
    print(f"1..{len(chosen)}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for number, (name, function, arguments, fault, says, settings) in enumerate(chosen, 1):
            if "# SKIP" in name:
                print(f"ok {number} - {name}", flush=True)
                continue
            code, output = run_in_fork(function, arguments, settings)
            if code == (FAULT if fault else 0) and says in output:
                print(f"ok {number} - {name}", flush=True)
                continue
            print(f"not ok {number} - {name}\n# exit status {code}")
            print("".join(f"# {line}\n" for line in output.splitlines()), end="", flush=True)
