"""Times the library's attention and kernels on rows, and checks a sample of rows in float64.

Usage: neural.py LIBKERNPIPE BACKEND torch|none [PROBLEM [+SETTINGS]...]...
A PROBLEM is KERNEL:SIZES,SETTINGS, such as softmax:4096x1024,type=f16. Attention's sizes are
BATCHxHEADSxKV_HEADSxQUERIESxKEYS. Each +SETTINGS is another run of the problem before it.
The peer of attention is PyTorch's on CUDA, and that of the others is its copy of x.
"""

import ctypes as c
import math
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

Array = Any
# A timing spans LAUNCHES, after one more that hides the time that it takes to start them.
SECONDS, SAMPLES, LAUNCHES = 0.02, 10, 4
TYPES = {"f16": np.float16, "f32": np.float32}
random = np.random.default_rng(1)
# Each input repeats these from a start of its own, so the host holds no large array.
PERIOD = 262_147
noise = random.uniform(-2, 2, PERIOD)


class Argument(c.Structure):
    _fields_ = [("size", c.c_uint32), ("flags", c.c_uint32), ("buffer", c.c_void_p)]
    _fields_ += [("offset", c.c_uint64), ("value", c.c_void_p), ("bytes", c.c_uint64)]


class Launch(c.Structure):
    _fields_ = [("size", c.c_uint32), ("shape", c.c_uint32 * 7), ("arguments", c.c_void_p)]
    _fields_ += [("shared_bytes", c.c_uint64)]


def extent_of(shape: list[int], place: tuple[int, ...]) -> tuple[int, int]:
    """The first element and the count of those whose indices start so."""
    start = sum(index * math.prod(shape[axis + 1 :]) for axis, index in enumerate(place))
    return start, math.prod(shape[len(place) :])


class Problem:
    def __init__(self, word: str) -> None:
        self.word = word
        self.samples: dict[tuple[int, ...], Array] = {}
        self.kernel, rest = word.split(":", 1)
        sizes, *self.settings = rest.split(",")
        self.sizes = [int(each) for each in sizes.split("x")]
        self.options = dict(each.split("=") for each in self.settings)
        self.names = ["rows", "columns"]
        self.shapes = [self.sizes] + [self.sizes[1:]] * self.kernel.count("norm")
        self.shapes += [self.sizes[1:]] * (self.kernel == "layer_norm")
        self.result = self.sizes[:1] if self.kernel == "reduce" else self.sizes
        if self.kernel == "attention":
            batch, heads, kv_heads, queries, keys = self.sizes
            size = int(self.options["head_size"])
            self.names = ["batch", "heads", "kv_heads", "queries", "keys"]
            self.result = [batch, heads, queries, size]
            self.shapes = [self.result] + [[batch, kv_heads, keys, size]] * 2
        self.kind = np.dtype(TYPES[self.options["type"]])

    def bytes(self, shape: list[int]) -> int:
        return math.prod(shape) * self.kind.itemsize

    def fill(self, device: "Device") -> None:
        self.periods = [np.roll(noise.astype(self.kind), 999 * i) for i in range(len(self.shapes))]
        self.buffers = [device.repeat(p, self.bytes(s)) for p, s in zip(self.periods, self.shapes)]
        self.buffers.append(device.allocate(self.bytes(self.result)))

    def input(self, index: int, *place: int) -> Array:
        shape = self.shapes[index]
        start, count = extent_of(shape, place)
        values = np.resize(np.roll(self.periods[index], -start)[:count], shape[len(place) :])
        return values.astype(np.float64)

    def expected(self, row: tuple[int, ...]) -> Array:
        x = self.input(0, *row)
        if self.kernel == "attention":
            seen = row[2] + int(self.options.get("offset", 0)) + 1
            keys = slice(seen if "causal" in self.options else None)
            head = row[1] // (self.sizes[1] // self.sizes[2])
            k, v = (self.input(index, row[0], head)[keys] for index in (1, 2))
            weights = np.exp(np.einsum("kd,d", k, x) / np.sqrt(len(x)))
            return np.einsum("k,kd", weights, v) / weights.sum()
        others = [self.input(index) for index in range(1, len(self.shapes))]
        if self.kernel == "softmax":
            return np.exp(x) / np.exp(x).sum()
        if self.kernel == "rms_norm":
            return x / np.sqrt((x * x).mean() + 1e-6) * others[0]
        if self.kernel == "layer_norm":
            return (x - x.mean()) / np.sqrt(x.var() + 1e-5) * others[0] + others[1]
        return x.sum() if self.kernel == "reduce" else x.cumsum()

    def is_right(self, device: "Device") -> bool:
        precision = 2e-3 if self.options["type"] == "f16" else 2e-5
        if not self.samples:
            rows = self.shapes[0][:-1]
            places = [tuple(each - 1 for each in rows), (0,) * len(rows)]
            places += [tuple(map(int, random.integers(rows))) for _ in range(SAMPLES)]
            self.samples = {row: self.expected(row) for row in places}
        for row, want in self.samples.items():
            start, count = extent_of(self.result, row)
            got = np.empty(count, self.kind)
            device.transfer("queue_read", self.buffers[-1], start * got.itemsize, got)
            scale = np.abs(want).max() + (self.kernel == "reduce") * np.sqrt(self.sizes[1])
            if not np.abs(got - want).max() <= precision * scale:
                return False
        return True

    def rate(self, seconds: float, is_copy: bool = False) -> str:
        if self.kernel != "attention":
            moved = self.bytes(self.sizes) + self.bytes(self.sizes if is_copy else self.result)
            return f"{moved / seconds / 1e9:8.1f} GB/s"
        queries, keys = self.sizes[3:]
        seen = np.minimum(np.arange(queries) + int(self.options.get("offset", 0)) + 1, keys).mean()
        operations = 4 * math.prod(self.result) * (seen if "causal" in self.options else keys)
        return f"{operations / seconds / 1e9:8.0f} GFLOP/s"


class Device:
    def __init__(self, library: str, backend: str) -> None:
        self.library = c.CDLL(library)
        self.library.kp_error_text.restype = c.c_char_p
        self.device = self.make("device_open", self.make("context_create", None), backend.encode(), 0)
        self.queue = self.make("queue_create", self.device)

    def call(self, name: str, *arguments: Any) -> None:
        error = c.c_void_p()
        if getattr(self.library, f"kp_{name}")(*arguments, c.byref(error)):
            raise RuntimeError(self.library.kp_error_text(error).decode())

    def make(self, name: str, *arguments: Any) -> c.c_void_p:
        made = c.c_void_p()
        self.call(name, *arguments, c.byref(made))
        return made

    def transfer(self, name: str, buffer: c.c_void_p, offset: int, array: Array) -> None:
        place = c.c_void_p(array.ctypes.data)
        self.call(name, self.queue, buffer, c.c_uint64(offset), place, c.c_uint64(array.nbytes))
        self.call("queue_finish", self.queue, c.c_int64(-1))

    def allocate(self, size: int) -> c.c_void_p:
        return self.make("buffer_create", self.device, c.c_uint64(size))

    def repeat(self, period: Array, size: int) -> c.c_void_p:
        buffer, filled = self.allocate(size), period.nbytes
        self.transfer("queue_write", buffer, 0, period[: size // period.itemsize])
        while filled < size:
            to, start, count = map(c.c_uint64, (filled, 0, min(filled, size - filled)))
            self.call("queue_copy", self.queue, buffer, to, buffer, start, count)
            filled *= 2
        return buffer


class Trial:
    def __init__(self, device: Device, problem: Problem, extra: str) -> None:
        self.device, self.problem = device, problem
        words = [f"{name}=any:{size}" for name, size in zip(problem.names, problem.sizes)]
        words += problem.settings + [each for each in extra.split(",") if each]
        settings = (c.c_char_p * (len(words) + 1))(*(each.encode() for each in words))
        start = time.monotonic()
        self.kernel = device.make("library_load", device.device, problem.kernel.encode(), settings)
        self.values = [c.c_int32(each) for each in problem.sizes]
        size = c.sizeof(Argument)
        self.arguments = [Argument(size, buffer=each) for each in problem.buffers]
        self.arguments += [Argument(size, value=c.addressof(each), bytes=4) for each in self.values]
        self.list = (c.c_void_p * (len(self.arguments) + 1))(*map(c.addressof, self.arguments))
        self.launch = c.byref(Launch(c.sizeof(Launch), arguments=c.addressof(self.list)))
        device.call("kernel_shape", self.kernel, self.launch)
        device.call("queue_prepare", device.queue, self.kernel, self.launch)
        self.compile_seconds = time.monotonic() - start

    def measure(self) -> float:
        device, problem, times = self.device, self.problem, list[float]()
        extent = c.c_uint64(0), c.c_uint64(problem.bytes(problem.result))
        device.call("queue_fill", device.queue, problem.buffers[-1], *extent, b"\xff", 1)
        end, nanoseconds = time.monotonic() + SECONDS, c.c_int64()
        while len(times) < 3 or time.monotonic() < end:
            device.call("queue_launch", device.queue, self.kernel, self.launch)
            before = device.make("queue_record", device.queue)
            for _ in range(LAUNCHES):
                device.call("queue_launch", device.queue, self.kernel, self.launch)
            after = device.make("queue_record", device.queue)
            device.call("queue_finish", device.queue, c.c_int64(-1))
            device.call("event_elapsed", before, after, c.byref(nanoseconds))
            times.append(nanoseconds.value / 1e9 / LAUNCHES)
        return min(times)


def serve_as_peer() -> None:
    """A process of its own, as the import takes seconds. It answers each problem with a time."""
    import torch  # type: ignore[import-not-found,unused-ignore]

    torch.zeros(1, device="cuda")
    for line in sys.stdin:
        problem = Problem(line.strip())
        kind = {"f16": torch.float16, "f32": torch.float32}[problem.options["type"]]
        x, *others = (torch.empty(s, dtype=kind, device="cuda").uniform_(-2, 2) for s in problem.shapes)
        y, times = torch.empty_like(x), []
        options = {"is_causal": "causal" in problem.options}
        if problem.kernel == "attention" and problem.sizes[1] != problem.sizes[2]:
            options["enable_gqa"] = True
        for _ in range(3):
            events = [torch.cuda.Event(enable_timing=True) for _ in range(2)]
            for launch in range(LAUNCHES + 1):
                if problem.kernel == "attention":
                    torch.nn.functional.scaled_dot_product_attention(x, *others, **options)
                else:
                    y.copy_(x)
                if launch in (0, LAUNCHES):
                    events[launch > 0].record()
            torch.cuda.synchronize()
            times.append(events[0].elapsed_time(events[1]) / 1e3 / LAUNCHES)
        print(min(times), flush=True)


def compare_with_peer(peer: Any, times: dict[Problem, float]) -> None:
    print("Beside PyTorch:")
    for problem, seconds in times.items():
        # Its causal mask has no offset.
        if "offset" in problem.options:
            continue
        print(problem.word, file=peer.stdin, flush=True)
        theirs = float(peer.stdout.readline())
        ours, its = problem.rate(seconds), problem.rate(theirs, True)
        ratio = float(ours.split()[0]) / float(its.split()[0])
        print(f"{problem.word:60} {ours} {its} {ratio:5.2f}", flush=True)


def main(library: str, backend: str, peer_name: str, *words: str) -> bool:
    peer = None
    if peer_name == "torch":
        pipe = subprocess.PIPE
        peer = subprocess.Popen([sys.executable, __file__], stdin=pipe, stdout=pipe, text=True)
    device, trials, times, is_good = Device(library, backend), [], {}, True
    with ThreadPoolExecutor() as pool:
        for word in words:
            if word[0] != "+":
                problem = Problem(word)
                problem.fill(device)
            trials.append((word, pool.submit(Trial, device, problem, word[1:] * (word[0] == "+"))))
    for word, future in trials:
        try:
            trial = future.result()
            seconds, is_right = trial.measure(), trial.problem.is_right(device)
        except RuntimeError as error:
            print(word, error, flush=True)
            is_good = False
            continue
        figures = f"{seconds * 1e3:9.4f} ms {trial.problem.rate(seconds)}"
        verdict = f"made in {trial.compile_seconds:.1f} s" if is_right else "WRONG"
        print(f"{word:60} {figures}, {verdict}", flush=True)
        is_good &= is_right
        if word[0] != "+":
            times[trial.problem] = seconds
    if peer:
        compare_with_peer(peer, times)
        peer.communicate()
    return is_good


if __name__ == "__main__":
    if len(sys.argv) == 1:
        serve_as_peer()
    else:
        sys.exit(not main(*sys.argv[1:]) if len(sys.argv) > 4 else __doc__)
