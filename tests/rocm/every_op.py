"""Prints a kernel with each op on each type, and each access in each address space."""

from itertools import count, product

INTS = ["i8", "i16", "i32", "i64"]
FLOATS = ["f16", "bf16", "f32", "f64"]
POINTERS = ["!llvm.ptr"] + [f"!llvm.ptr<{space}>" for space in (1, 3, 4, 5)]
GLOBAL = POINTERS[1]
numbers = count()


def value(text):
    name = f"%v{next(numbers)}"
    print(f"  {name} = {text}")
    return name


def load(kind):
    if kind == "i1":
        return value(f"arith.trunci {load('i8')} : i8 to i1")
    return value(f"llvm.load volatile %p : {GLOBAL} -> {kind}")


def keep(text, kind):
    result = value(text)
    if kind == "i1":
        result, kind = value(f"arith.extui {result} : i1 to i8"), "i8"
    print(f"  llvm.store volatile {result}, %p : {kind}, {GLOBAL}")


def apply(names, operands, kinds, flags=""):
    for name, kind in product(names.split(), kinds):
        inputs = ", ".join(load(kind) for _ in range(operands))
        keep(f"{name} {inputs} {flags} : {kind}", kind)


def cast(names, pairs):
    for name, (source, result) in product(names.split(), list(pairs)):
        keep(f"{name} {load(source)} : {source} to {result}", result)


def bits(kind):
    return int(kind.lstrip("ibf"))


def arithmetic():
    ints = ["i1"] + INTS
    apply("arith.addi arith.subi arith.muli arith.shli arith.shrsi arith.shrui", 2, ints)
    apply("arith.minsi arith.maxsi arith.minui arith.maxui", 2, ints)
    apply("arith.divsi arith.divui arith.remsi arith.remui", 2, ints[:-1])
    apply("math.absi math.ctlz math.cttz math.ctpop", 1, ints)
    apply("arith.divf arith.minnumf arith.maxnumf arith.minimumf arith.maximumf", 2, FLOATS)
    apply("math.copysign", 2, FLOATS)
    apply("math.fma", 3, FLOATS)
    apply("math.floor math.ceil math.trunc math.round math.roundeven math.absf", 1, FLOATS)
    for flags in ("", "fastmath<afn, arcp, contract, reassoc>"):
        apply("math.sqrt math.rsqrt", 1, FLOATS, flags)
        apply("math.exp math.exp2 math.log math.log2 math.log10", 1, ["f16", "f32"], flags)
    apply("math.sin math.cos", 1, ["f32"], "fastmath<afn>")
    cast("arith.sitofp arith.uitofp", product(ints, FLOATS))
    cast("arith.fptosi arith.fptoui", product(FLOATS, ints))
    cast("arith.extf", (p for p in product(FLOATS, FLOATS) if bits(p[0]) < bits(p[1])))
    cast("arith.truncf", (p for p in product(FLOATS, FLOATS) if bits(p[0]) > bits(p[1])))
    for kind in ints + FLOATS + POINTERS:
        keep(f'"kp.thread_invariant"({load(kind)}) : ({kind}) -> {kind}', kind)


def memory():
    cast("llvm.addrspacecast", (p for p in product(POINTERS, POINTERS) if p[0] != p[1]))
    cast("llvm.ptrtoint", product(POINTERS, ["i64"]))
    cast("llvm.inttoptr", product(["i64"], POINTERS))
    atomics = [("add", "i8"), ("xchg", "i64"), ("uinc_wrap", "i32"), ("umin", "i64")]
    atomics += [("fadd", "f32"), ("fadd", "f64"), ("fmax", "f32"), ("fmin", "f64")]
    for pointer in POINTERS:
        for operation, kind in atomics:
            operands = f"{load(pointer)}, {load(kind)}"
            keep(f"llvm.atomicrmw {operation} {operands} monotonic : {pointer}, {kind}", kind)
        for kind in ["i8", "i64", "f16", POINTERS[2]]:
            where, x = load(pointer), load(kind)
            print(f"  llvm.store {x}, {where} {{alignment = 1}} : {kind}, {pointer}")
        for kind in ["i64", "f32", POINTERS[2]]:
            operands = f"{load(pointer)}, {load(kind)}, {load(kind)}"
            keep(f'"kp.compare_exchange"({operands}) : ({pointer}, {kind}, {kind}) -> {kind}', kind)


for part in (arithmetic, memory):
    print(f"func.func @{part.__name__}(%p: {GLOBAL}) attributes {{kp.kernel}} {{")
    part()
    print("  func.return\n}")
