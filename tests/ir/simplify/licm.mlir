// RUN: pipectl opt %s --passes=licm | FileCheck %s
// RUN: pipectl opt %s --passes=licm,licm | FileCheck %s

// c[0] += a[0] * b[i]
// CHECK-LABEL: @accumulate
// CHECK: [[RUNS:%.+]] = arith.cmpi slt
// CHECK-NEXT: scf.if [[RUNS]]
// CHECK-NEXT: llvm.load
// CHECK-NEXT: [[START:%.+]] = llvm.load
// CHECK-NEXT: [[END:%.+]] = scf.for {{.*}} = [[START]])
// CHECK-NEXT: llvm.getelementptr
// CHECK-NEXT: llvm.load
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: arith.addf
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: llvm.store [[END]]
func.func @accumulate(%a: !llvm.ptr<1>, %b: !llvm.ptr<1>, %c: !llvm.ptr<1> {kp.no_alias}, %n: i32) {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  scf.for %i = %0 to %n step %1 : i32 {
    %x = llvm.load %a : !llvm.ptr<1> -> f32
    %at = llvm.getelementptr %b[%i] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, f32
    %y = llvm.load %at : !llvm.ptr<1> -> f32
    %product = arith.mulf %x, %y : f32
    %old = llvm.load %c : !llvm.ptr<1> -> f32
    %new = arith.addf %old, %product : f32
    llvm.store %new, %c : f32, !llvm.ptr<1>
  }
  return
}

// CHECK-LABEL: @may_alias
// CHECK-NEXT: scf.for
// CHECK-NEXT: llvm.load
// CHECK-NEXT: llvm.store
func.func @may_alias(%a: !llvm.ptr<1>, %c: !llvm.ptr<1>, %m: i32, %n: i32) {
  scf.for %i = %m to %n step %m : i32 {
    %x = llvm.load %a : !llvm.ptr<1> -> f32
    llvm.store %x, %c : f32, !llvm.ptr<1>
  }
  return
}

// Only constant memory is the same after a barrier. The loop has trips, so it needs no guard.
// CHECK-LABEL: @barrier
// CHECK-NOT: scf.if
// CHECK: llvm.load {{.*}}ptr<4>
// CHECK-NEXT: scf.for
// CHECK-NEXT: llvm.load {{.*}}ptr<3>
// CHECK-NEXT: gpu.barrier
func.func @barrier(%s: !llvm.ptr<3>, %table: !llvm.ptr<4>) {
  %1 = arith.constant 1 : i32
  %9 = arith.constant 9 : i32
  scf.for %i = %1 to %9 step %1 : i32 {
    %x = llvm.load %s : !llvm.ptr<3> -> f32
    %y = llvm.load %table : !llvm.ptr<4> -> f32
    gpu.barrier
  }
  return
}

// CHECK-LABEL: @conditional
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.subi
// CHECK-NEXT: scf.while
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.muli
// CHECK: do {
// CHECK-NEXT: llvm.load
func.func @conditional(%p: !llvm.ptr<1>, %x: i32, %c: i1) {
  scf.while : () -> () {
    %sum = arith.addi %x, %x : i32
    scf.if %c {
      %square = arith.muli %x, %x : i32
    }
    scf.condition(%c)
  } do {
    %difference = arith.subi %x, %x : i32
    %maybe_never = llvm.load %p : !llvm.ptr<1> -> i32
    scf.yield
  }
  return
}

// CHECK-LABEL: @threads
// CHECK-NEXT: kp.block_id
// CHECK-NEXT: kp.each_thread
// CHECK-NEXT: kp.thread_id
// CHECK-NEXT: arith.addi
func.func @threads(%p: !llvm.ptr<1>) attributes {kp.kernel} {
  "kp.each_thread"() ({
    %t = "kp.thread_id"() {dimension = 0} : () -> i32
    %b = "kp.block_id"() {dimension = 0} : () -> i32
    %sum = arith.addi %t, %b : i32
    llvm.store %sum, %p : i32, !llvm.ptr<1>
    scf.yield
  }) : () -> ()
  return
}
