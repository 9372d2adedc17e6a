"""The runtime's side: versions, refusals, misuse, late work and injected errors."""

import ctypes
import subprocess
from pathlib import Path

import numpy as np
from harness import HERE, LIBRARY, TO_DEVICE, TO_HOST, Module, build, call, case, get, library
from harness import same, status, upload

INVALID_VALUE, OUT_OF_MEMORY, INVALID_CONFIGURATION, NO_DEVICE, INVALID_DEVICE = 1, 2, 9, 100, 101
INVALID_IMAGE, NO_BINARY, NOT_FOUND, NOT_READY = 200, 209, 500, 600
NON_BLOCKING = 1
HIP_HEADER = Path("/usr/include/hip/hip_runtime_api.h")


def word():
    return np.zeros(1, np.uint64)


def load_status(arch, *flags):
    return status("hipModuleLoadData", word(), build("small.cl", arch, *flags))


def presents(version, newest_code, function, offset):
    properties = np.zeros(1472, np.uint8)
    same(get("hipRuntimeGetVersion"), version)
    find = ctypes.CDLL(None).dlsym
    find.restype = ctypes.c_void_p
    found = find(ctypes.c_void_p(library._handle), b"hipGetDevicePropertiesR0600")
    same(found is not None, version >= 60000000)
    call(function, properties, 0)
    assert properties[offset:].tobytes().startswith(b"gfx1100\0")
    for code in (4, 5, 6):
        expected = INVALID_IMAGE if code > newest_code else 0
        same(load_status("gfx1100", f"-mcode-object-version={code}"), expected)


def real_header():
    link = [LIBRARY, f"-Wl,-rpath,{Path(LIBRARY).parent}"]
    subprocess.run(["cc", "-w", "-xc", HERE / "header.inc", "-xnone", *link], check=True)
    subprocess.run(["./a.out"], check=True)


def refusals():
    module = Module("faults.cl", "gfx942")
    same(status("hipModuleLoadData", word(), b"not a code object"), INVALID_IMAGE)
    same(load_status("gfx1100", "-mcode-object-version=5"), NO_BINARY)
    same(load_status("gfx942:xnack+"), NO_BINARY)
    same(status("hipModuleGetFunction", word(), module.handle, b"absent"), NOT_FOUND)
    same(module.launch("counted", [1], [1025], 0, 1), INVALID_CONFIGURATION)
    same(module.launch("counted", [2**31], [2], 0, 1), INVALID_CONFIGURATION)
    same(module.launch("shared_store", [1], [1], 0, 1, shared=65536), INVALID_VALUE)
    same(status("hipMalloc", word(), 2**50), OUT_OF_MEMORY)
    same(status("hipSetDevice", 1), INVALID_DEVICE)


def dynamic_lds():
    Module("faults.cl", "gfx1100").run("shared_store", [1], [1], 0, 17, shared=8)


def late_work(waits):
    """A copy on a second stream sees a kernel's store only if an event orders them."""
    first, second = (get("hipStreamCreateWithFlags", NON_BLOCKING) for _ in range(2))
    data, seen, event = upload(word()), word(), get("hipEventCreate")
    same(Module("faults.cl", "gfx1100").launch("global_store", [1], [1], data, 0, stream=first), 0)
    call("hipEventRecord", event, first)
    same(status("hipEventQuery", event), NOT_READY)
    if waits:
        call("hipStreamWaitEvent", second, event, 0)
    call("hipMemcpyAsync", seen, data, 8, TO_HOST, second)
    same(seen, waits)


def injected():
    same([status("hipMalloc", word(), 8) for _ in range(3)], [0, OUT_OF_MEMORY, 0])
    same([status("hipInit", 0) for _ in range(2)], [999, 0])


def no_device(expected):
    same(status("hipInit", 0), expected)


def twice(function, handle):
    call(function, handle)
    call(function, handle)


def unload_while_running():
    module = Module("faults.cl", "gfx1100")
    module.launch("counted", [1], [1], 0, 1)
    call("hipModuleUnload", module.handle)


def short_arguments():
    function = get("hipModuleGetFunction", Module("faults.cl", "gfx1100").handle, b"counted")
    buffer, size = word(), np.array([8], np.uint64)
    extra = np.array([1, buffer.ctypes.data, 2, size.ctypes.data, 3], np.uint64)
    call("hipModuleLaunchKernel", function, 1, 1, 1, 1, 1, 1, 0, 0, 0, extra)


MISUSES = {
    "not the start of a live allocation": lambda: twice("hipFree", upload(word())),
    "not a live stream": lambda: twice("hipStreamDestroy", get("hipStreamCreate")),
    "not a live event": lambda: call("hipEventQuery", get("hipStreamCreate")),
    "are out of bounds": lambda: call("hipMemcpy", upload(word()), np.zeros(2), 9, TO_DEVICE),
    "is not device memory": lambda: call("hipMemcpy", word(), word(), 8, TO_DEVICE),
    "nothing has waited for a launch": unload_while_running,
    "takes 12 bytes of arguments": short_arguments,
}


def add_cases():
    old, new = ("hipGetDeviceProperties", 396), ("hipGetDevicePropertiesR0600", 1160)
    case("HIP 5.2", presents, 50200000, 4, *old, version="5.2")
    case("HIP 6.0", presents, 60000000, 5, *old, version="6.0")
    case("HIP 6.3", presents, 60300000, 6, *new)
    case("no device in HIP 5", no_device, INVALID_DEVICE, devices="0", version="5.2")
    case("no device in HIP 6", no_device, NO_DEVICE, devices="0")
    absent = "" if HIP_HEADER.exists() else " # SKIP install libamdhip64-dev"
    case("a program built with AMD's header" + absent, real_header, arch="gfx942")
    case("refusals", refusals, arch="gfx942")
    case("dynamic LDS", dynamic_lds)
    case("work waits for an event", late_work, True)
    case("a missing event shows", late_work, False)
    case("injected errors", injected, fail="hipMalloc:2:2,hipInit:1:999")
    case("a malformed setting", no_device, 0, fault="HIPSIM_FAIL is malformed", fail="hipInit")
    case("an unknown architecture", no_device, 0, fault="must be gfx1100 or gfx942", arch="gfx90")
    for message, function in MISUSES.items():
        case(f"misuse: {message}", function, fault=message)
