"""Runs an OpenCL kernel on NumPy arrays through ctypes. On cpu it works in the arrays' memory."""

import ctypes
from contextlib import ExitStack
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p, sizeof

import numpy as np
import numpy.typing as npt

SOURCE = b"""
__kernel void smooth(__global const float *in, __global float *out, uint count)
{
    size_t i = get_global_id(0);
    if (i > 0 && i + 1 < count)
        out[i] = (in[i - 1] + 2 * in[i] + in[i + 1]) / 4;
}
"""
FOREVER = c_uint64(2**64 - 1)
Floats = npt.NDArray[np.float32]

kp = ctypes.CDLL("libkernpipe.so.0")
kp.kp_error_text.restype = c_char_p


class Argument(ctypes.Structure):
    _fields_ = [
        ("size", c_uint32),
        ("flags", c_uint32),
        ("buffer", c_void_p),
        ("offset", c_uint64),
        ("value", c_void_p),
        ("bytes", c_uint64),
    ]


class Launch(ctypes.Structure):
    """The start of kp_launch. The library takes the fields past `size` as zero."""

    _fields_ = [
        ("size", c_uint32),
        ("dimensions", c_uint32),
        ("grid", c_uint32 * 3),
        ("block", c_uint32 * 3),
        ("arguments", POINTER(c_void_p)),
    ]


def call(name: str, *arguments: object) -> None:
    """Calls a function whose last parameter is the error, and raises that."""
    error = c_void_p()
    if kp[name](*arguments, byref(error)) != 0:
        text = kp.kp_error_text(error).decode(errors="replace")
        kp.kp_error_free(error)
        raise RuntimeError(text)


def make(owner: ExitStack, kind: str, verb: str, *arguments: object) -> c_void_p:
    """The same for a function that makes an object, which `owner` will release."""
    handle = c_void_p()
    call(f"kp_{kind}_{verb}", *arguments, byref(handle))
    owner.callback(kp[f"kp_{kind}_release"], handle)
    return handle


def wrap(owner: ExitStack, device: c_void_p, array: Floats) -> Argument:
    """The array must live until the queue has finished with it."""
    if array.dtype != np.float32 or not array.flags.c_contiguous:
        raise ValueError("the kernel takes contiguous arrays of float32")
    memory = c_void_p(array.ctypes.data)
    buffer = make(owner, "buffer", "wrap", device, memory, c_uint64(array.nbytes))
    return Argument(sizeof(Argument), buffer=buffer)


def smooth(signal: Floats, result: Floats) -> None:
    """Writes all of `result` but its two ends."""
    if result.size != signal.size:
        raise ValueError("the arrays differ in size")
    with ExitStack() as owner:
        context = make(owner, "context", "create", None)
        device = make(owner, "device", "open", context, b"cpu", 0)
        text = (b"smooth.cl", SOURCE, c_size_t(len(SOURCE)))
        module = make(owner, "module", "load_memory", context, *text, None)
        kernel = make(owner, "kernel", "find", module, b"smooth")
        queue = make(owner, "queue", "create", device)

        count = c_uint32(signal.size)
        arguments = [
            wrap(owner, device, signal),
            wrap(owner, device, result),
            Argument(sizeof(Argument), value=ctypes.addressof(count), bytes=sizeof(count)),
        ]
        pointers = (c_void_p * (len(arguments) + 1))(*[ctypes.addressof(a) for a in arguments])
        launch = Launch(sizeof(Launch), 1, ((signal.size + 255) // 256,), (256,), pointers)
        call("kp_queue_launch", queue, kernel, byref(launch))
        call("kp_queue_finish", queue, FOREVER)


def main() -> None:
    squares = np.arange(1000, dtype=np.float32) ** 2
    result = np.zeros_like(squares)
    smooth(squares, result)
    print(*result[[0, 1, 2, 998, 999]])


if __name__ == "__main__":
    main()
