// RUN: pipectl opt %s --passes=fold | FileCheck %s

// The second branch tests a flag that the first sets, and the third its own condition.
// CHECK-LABEL: @flags(
// CHECK-SAME: [[C:%[^:]+]]: i1
// CHECK: scf.if [[C]]
// CHECK-NEXT: llvm.store
// CHECK-NEXT: llvm.store
// CHECK-NOT: scf.if
// CHECK: return
func.func @flags(%c: i1, %p: !llvm.ptr<1>, %x: i32) {
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %way = scf.if %c -> i32 {
    llvm.store %x, %p : i32, !llvm.ptr<1>
    scf.yield %2 : i32
  } else {
    scf.yield %1 : i32
  }
  %other = arith.cmpi eq, %way, %1 : i32
  scf.if %other {
  } else {
    scf.if %c {
      llvm.store %1, %p : i32, !llvm.ptr<1>
    }
  }
  return
}

// CHECK-LABEL: @speculation
// CHECK-NEXT: arith.addf
// CHECK-NEXT: arith.select
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.divf
func.func @speculation(%c: i1, %x: f32) -> f32 {
  %cheap = scf.if %c -> f32 {
    %sum = arith.addf %x, %x : f32
    scf.yield %sum : f32
  } else {
    scf.yield %x : f32
  }
  %costly = scf.if %c -> f32 {
    %quotient = arith.divf %x, %cheap : f32
    scf.yield %quotient : f32
  } else {
    scf.yield %x : f32
  }
  return %costly : f32
}

// CHECK-LABEL: @short_loops
// CHECK-NOT: scf.
// CHECK: llvm.store
// CHECK: [[RUNS:%.+]] = arith.cmpi slt
// CHECK-NEXT: scf.if [[RUNS]]
// CHECK-NEXT: llvm.store
// CHECK-NOT: {{scf.for|llvm.store}}
// CHECK: return
func.func @short_loops(%p: !llvm.ptr<1>) attributes {kp.kernel, kp.block = array<i64: 64, 1, 1>} {
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %10 = arith.constant 10 : i32
  %64 = arith.constant 64 : i32
  scf.for %i = %t to %64 step %64 : i32 {
    llvm.store %i, %p : i32, !llvm.ptr<1>
  }
  scf.for %i = %t to %10 step %64 : i32 {
    llvm.store %i, %p : i32, !llvm.ptr<1>
  }
  scf.for %i = %64 to %t step %10 : i32 {
    llvm.store %i, %p : i32, !llvm.ptr<1>
  }
  return
}

// CHECK-LABEL: @unchanging(
// CHECK-SAME: [[X:%[^:]+]]: f32
// CHECK: scf.while : () -> ()
// CHECK: return [[X]]
func.func @unchanging(%x: f32, %p: !llvm.ptr<1>) -> f32 {
  %r = scf.while (%a = %x) : (f32) -> f32 {
    %seen = llvm.load volatile %p : !llvm.ptr<1> -> f32
    %more = arith.cmpf olt, %seen, %a : f32
    scf.condition(%more) %a : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %b : f32
  }
  return %r : f32
}
