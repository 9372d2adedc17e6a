"""Writes the sample bundles from docs/bundles.md. Every later release must read them as they are."""
import ctypes
import struct
from pathlib import Path

xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
xxh3.restype = ctypes.c_uint64
xxh3.argtypes = [ctypes.c_char_p, ctypes.c_size_t]

IR = b"""func.func @answer(%out: !llvm.ptr<1>, %n: i32) attributes {kp.kernel} {
  %six = arith.constant 6 : i32
  %product = arith.muli %n, %six : i32
  llvm.store %product, %out : i32, !llvm.ptr<1>
  func.return
}
"""


def strings(*items):
    return b"".join(struct.pack("<Q", len(item)) + item + b"\0" for item in items)


def section(kind, required, contents):
    return struct.pack("<IIQ", kind, required, len(contents)) + contents


def write(name, body):
    header = b"\x89KPB\r\n\x1a\n" + struct.pack("<QQQ", 1, 32 + len(body), xxh3(body, len(body)))
    Path(__file__).with_name(name).write_bytes(header + body)


module = section(1, 1, strings(b"answer.mlir", b"", IR) + b"a later field")
binary = section(
    2,
    0,
    strings(b"cpu", b"x86-64", b"0123abcd", b"", b"answer")
    + struct.pack("<III", 4, 2, 1)
    + strings(b"1=7")
    + struct.pack("<IQ", 256, 64)
    + strings(b"not\0code!", b"", b"")
    + struct.pack("<I", 1)
    + strings(b"registers")
    + struct.pack("<q", 24),
)
write("version-1.kpb", module + section(999, 0, b"a later section") + binary)
write("required-section.kpb", module + section(999, 1, b""))
write("malformed.kpb", module + section(2, 0, struct.pack("<Q", 2**64 - 1)))
