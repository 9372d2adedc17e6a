// RUN: pipectl opt %s --passes=lower-globals,legalize,check-legal | FileCheck %s
// RUN: pipectl opt %s --passes='legalize{keep=threads}' | FileCheck %s --check-prefix=KEPT

// CHECK: "kp.global"() {sym_name = "kp.barrier_tally"
// CHECK: @k({{.*}}kp.shared_bytes = 4
// CHECK: "kp.argument"() {offset = 4} : () -> i32
// CHECK: "kp.argument"() {offset = 48} : () -> i64
// CHECK: "kp.argument"() {offset = 24} : () -> i32
// CHECK: [[Y:%.*]] = "kp.thread_id"() {dimension = 1}
// CHECK: [[X:%.*]] = "kp.thread_id"() {dimension = 0}
// CHECK: [[WIDTH:%.*]] = arith.constant 6
// CHECK: [[ROWS:%.*]] = arith.muli [[Y]], [[WIDTH]]
// CHECK: [[INDEX:%.*]] = arith.addi [[X]], [[ROWS]]
// CHECK: scf.while
// CHECK: } do {
// CHECK: arith.cmpi eq, {{.*}}, [[INDEX]]
// CHECK: gpu.barrier
// CHECK: kp.compare_exchange
// CHECK: gpu.barrier
// CHECK-NEXT: llvm.load
// CHECK-NEXT: gpu.barrier

// KEPT-NOT: kp.grid_size
// KEPT: kp.thread_index
// KEPT: kp.thread_invariant
// KEPT: scf.for
// KEPT: kp.barrier_count
// KEPT: kp.barrier_any
func.func @k() attributes {kp.kernel, kp.block = array<i64: 6, 4, 1>} {
  %grid = "kp.grid_size"() {dimension = 1} : () -> i32
  %offset = "kp.global_offset"() {dimension = 2} : () -> i64
  %dimensions = "kp.dimensions"() : () -> i32
  %index = "kp.thread_index"() : () -> i32
  %upper = "kp.thread_invariant"(%grid) : (i32) -> i32
  scf.for %i = %dimensions to %upper step %dimensions : i32 {
    %mine = arith.cmpi eq, %i, %index : i32
    %count = "kp.barrier_count"(%mine) : (i1) -> i32
    %any = "kp.barrier_any"(%mine) : (i1) -> i1
  }
  return
}
