// RUN: pipectl opt %s --passes=cse | FileCheck %s

// The sum keeps only the promises that both made.
// CHECK-LABEL: @computations
// CHECK-NEXT: [[SUM:%.+]] = arith.addi {{[^<]*}} : i32
// CHECK-NEXT: arith.subi
// CHECK-NEXT: arith.subi
// CHECK-NEXT: return [[SUM]], [[SUM]]
func.func @computations(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %a = arith.addi %x, %y overflow<nsw> : i32
  %b = arith.addi %y, %x : i32
  %c = arith.subi %x, %y : i32
  %d = arith.subi %y, %x : i32
  return %a, %b, %c, %d : i32, i32, i32, i32
}

"kp.global"() {sym_name = "a", space = 3, size = 8, alignment = 4} : () -> ()
"kp.global"() {sym_name = "b", space = 3, size = 8, alignment = 4} : () -> ()

// Another space, another global and another offset leave the value in place; a barrier does not.
// CHECK-LABEL: @shared(
// CHECK-SAME: [[X:%[^:]+]]: i32
// CHECK-NOT: llvm.load
// CHECK: gpu.barrier
// CHECK-NEXT: [[LATE:%.+]] = llvm.load
// CHECK-NEXT: return [[X]], [[LATE]]
func.func @shared(%x: i32, %y: i32, %p: !llvm.ptr<1>) -> (i32, i32) {
  %1 = arith.constant 1 : i32
  %a = "kp.address_of"() {symbol = @a} : () -> !llvm.ptr<3>
  %b = "kp.address_of"() {symbol = @b} : () -> !llvm.ptr<3>
  %next = llvm.getelementptr %a[%1] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32
  llvm.store %x, %a : i32, !llvm.ptr<3>
  llvm.store %y, %p : i32, !llvm.ptr<1>
  llvm.store %y, %b : i32, !llvm.ptr<3>
  llvm.store %y, %next : i32, !llvm.ptr<3>
  %early = llvm.load %a : !llvm.ptr<3> -> i32
  gpu.barrier
  %late = llvm.load %a : !llvm.ptr<3> -> i32
  return %early, %late : i32, i32
}

// CHECK-LABEL: @overlaps
// CHECK-COUNT-5: llvm.load
func.func @overlaps(%p: !llvm.ptr<1>, %q: !llvm.ptr<1>, %byte: i8, %n: i32) {
  %3 = arith.constant 3 : i32
  %first = llvm.load %p : !llvm.ptr<1> -> i32
  %last = llvm.getelementptr %p[%3] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i8
  llvm.store %byte, %last : i8, !llvm.ptr<1>
  %after_part = llvm.load %p : !llvm.ptr<1> -> i32
  %watched = llvm.load volatile %p : !llvm.ptr<1> -> i32
  %after_volatile = llvm.load %p : !llvm.ptr<1> -> i32
  scf.for %i = %3 to %n step %3 : i32 {
    %after_last_trip = llvm.load %p : !llvm.ptr<1> -> i32
    llvm.store %i, %q : i32, !llvm.ptr<1>
  }
  return
}

// CHECK-LABEL: @arguments
// CHECK: llvm.load
// CHECK-NOT: llvm.load
func.func @arguments(%x: i32) -> i32 {
  %p = "kp.argument"() {offset = 64, no_alias} : () -> !llvm.ptr<1>
  %q = "kp.argument"() {offset = 72} : () -> !llvm.ptr<1>
  %first = llvm.load %p : !llvm.ptr<1> -> i32
  llvm.store %x, %q : i32, !llvm.ptr<1>
  %again = llvm.load %p : !llvm.ptr<1> -> i32
  return %again : i32
}
