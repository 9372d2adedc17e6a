// A long chain of calls is inlined; one that doubles at each step, or nests too deep, is refused.
// RUN: awk -v count=20000 -v calls=1 -f %S/inputs/call_chain.awk >%t.mlir
// RUN: test "$(pipectl opt %t.mlir --passes=inline | grep -c gpu.barrier)" = 20000
// RUN: awk -v count=100 -v calls=2 -f %S/inputs/call_chain.awk >%t.mlir
// RUN: ! pipectl opt %t.mlir --passes=inline 2>%t && FileCheck %s --check-prefix=LONG <%t
// RUN: awk -v count=300 -v calls=1 -v ifs=1 -f %S/inputs/call_chain.awk >%t.mlir
// RUN: ! pipectl opt %t.mlir --passes=inline 2>%t && FileCheck %s --check-prefix=DEEP <%t

// LONG: error: inlining '{{.*}}' makes '{{.*}}' longer than 1000000 ops
// DEEP: error: inlining '{{.*}}' nests loops and branches more than 256 deep

func.func @unused() {
  return
}
