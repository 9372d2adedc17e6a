"""Reads the public headers in some folders, and checks or describes their binary interface.

layout.py describe FOLDER...    each field's offset and declaration, and each constant's value
layout.py stub FOLDER...        C that defines every function, with nothing of the core's in it
layout.py check PINS FOLDER...  the pins still hold, and the structs keep the ABI's rules
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

FIELD_TYPE = re.compile(r".*\*.*|(u?int(8|16|32|64)_t|double|kp_(type|outcome|status)) \w+(\[\w+\])?")


def headers(folders):
    found = {p.relative_to(f): p for f in folders for p in Path(f).glob("kernpipe*/*.h")}
    found.update({p.name: p for f in folders for p in Path(f).glob("kernpipe.h")})
    includes = "".join(sorted(f"#include <{name}>\n" for name in found))
    text = "".join(p.read_text() for p in sorted(found.values(), key=lambda p: p.name))
    return includes, re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def structs(text):
    """Gives each struct's fields, as (name, declaration)."""
    result = {}
    for name, body in re.findall(r"^(?:typedef )?struct (\w+) \{(.*?)^\}", text, re.S | re.M):
        declarations = [" ".join(field.split()) for field in body.split(";")[:-1]]
        result[name] = [(field_name(d), d) for d in declarations]
    return result


def field_name(declaration):
    return (re.search(r"\(\*(\w+)\)", declaration) or re.search(r"(\w+)(\[\w+\])*$", declaration))[1]


def describe(folders):
    includes, text = headers(folders)
    body = ""
    for struct, fields in structs(text).items():
        for name, declaration in fields:
            body += (
                f'printf("field {struct} %zu %zu {declaration.split(")(")[0].replace("(*", "*")}\\n",'
                f" offsetof({struct}, {name}), sizeof((({struct} *)0)->{name}));\n"
            )
        body += f'printf("size {struct} %zu\\n", sizeof({struct}));\n'
    for name in re.findall(r"^#define (KP_\w+) +(?:\(|-?\d|UINT)", text, re.M):
        body += f'printf("constant {name} %llu\\n", (unsigned long long){name});\n'
    with tempfile.TemporaryDirectory() as work:
        subprocess.run(
            ["cc", "-x", "c", "-", "-o", f"{work}/describe", *(f"-I{f}" for f in folders)],
            input=f"{includes}#include <stdio.h>\nint main(void) {{\n{body}}}\n",
            text=True,
            check=True,
        )
        return subprocess.check_output([f"{work}/describe"], text=True).splitlines()


def stub(folders):
    includes, text = headers(folders)
    declarations = re.findall(r"^KP_API (.*?\))\s*(?:KP_PRINTF\(.*?\)|__attribute__.*?)?;", text, re.S | re.M)
    return [includes] + [f"{d} {{ __builtin_trap(); }}" for d in declarations]


def faults(pins, folders):
    now = describe(folders)
    sizes = {line.split()[1]: int(line.split()[2]) for line in pins if line.startswith("size ")}
    yield from (f"no longer so: {pin}" for pin in pins if not pin.startswith("size ") and pin not in now)
    end = 0
    for line in now:
        kind, struct, number, *rest = line.split(" ", 4)
        if kind == "field":
            end = int(number) + int(rest[0])
            if (number == "0") != (rest[1] == "uint32_t size"):
                yield f"{struct} does not start with uint32_t size"
            if not FIELD_TYPE.fullmatch(rest[1]):
                yield f"{struct} has a field that is no fixed-width number or pointer: {rest[1]}"
            if line not in pins and int(number) < sizes.get(struct, 0):
                yield f"{struct} has a new field that is not at its end: {rest[1]}"
        elif kind == "size" and (int(number) != end or end % 8):
            yield f"{struct} must fill a multiple of 8 bytes, or its size will not show the next field"
    if re.search(r"\binline\b|\benum\b", headers(folders)[1]):
        yield "a header has an enum or inline code"


def main(command, *arguments):
    if command == "check":
        lines = list(faults(Path(arguments[0]).read_text().splitlines(), arguments[1:]))
    else:
        lines = {"describe": describe, "stub": stub}[command](arguments)
    sys.stdout.writelines(line + "\n" for line in lines)
    return int(command == "check" and bool(lines))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
